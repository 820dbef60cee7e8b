// Fills the page, one part to a task, so that it can be read and scrolled
// meanwhile and one broken part does not take the others with it.

addEventListener("DOMContentLoaded", async () => {
  const find = (selector) => document.querySelector(selector);
  const data = JSON.parse(find("#data").textContent), sheets = (data.Sheets ?? []).map(unpackSheet);
  const graphs = (data.Networks ?? []).map(async (network) => new Graph(network, await sheets[network.Sheet]));
  const figures = [], networks = [];

  // Leading figures are shown, and numbered, first.
  for (const [i, figure] of d3.sort(data.Figures, (figure) => !figure.Lead).entries()) {
    await fill(find(figure.Lead ? "#opening" : "#figures .gallery"), figure.Title, async (parent) => {
      if (figure.Kind === "degrees") figure.Series = degreeSeries(await graphs[0]);
      figures.push(new FigureView(parent, figure, i + 1));
    });
  }
  for (const [i, { Title }] of (data.Networks ?? []).entries()) {
    await fill(find("#networks"), Title, async (parent) => {
      const graph = await graphs[i];
      if (graph.rows) networks.push(new NetworkView(parent, graph));
      else parent.append(el("div", { className: "card" }, el("h3", {}, Title), note("The network has no edges.")));
    });
  }
  for (const [i, table] of (data.Tables ?? []).entries()) {
    await fill(find("#tables"), table.Name, async (parent) => new TableView(parent, table, await sheets[i]));
  }

  const drawings = () => [...figures, ...networks].map((view) => view.drawing()).filter(({ svg }) => svg);
  if (drawings().length) find("nav").append(button("Save all figures", "save-all", () => saveDrawings(drawings())));
  find("#methods h2").after(button("Copy", "copy", () => copyText(find("#paper"))));
  onNewWidth(() => {
    for (const view of figures) view.draw();
    for (const view of networks) view.ask(view.question);
  });
  addEventListener("hashchange", () => followLink(networks));
  followLink(networks);
  document.body.dataset.ready = Math.round(performance.now());
});

async function fill(parent, title, show) {
  await new Promise((resolve) => setTimeout(resolve));
  try {
    await show(parent);
  } catch (error) {
    console.error(error);
    parent.append(note(`“${title}” could not be shown: ${error.message}`));
  }
}
