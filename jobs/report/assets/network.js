// A network's card: its controls, and the drawing and the words that answer them.

class NetworkView {
  constructor(parent, graph) {
    const { Title, Caption } = graph.network;
    this.graph = graph;
    this.looks = kindLooks(graph.nodes);
    this.answers = new Answers(graph, (nodes) => this.pick(nodes), () => this.room());
    this.canvas = el("div", { className: "canvas" });
    this.details = el("div", { className: "details", ariaLive: "polite" });
    this.status = el("p", { className: "note status" });
    this.card = el("div", { className: "card network" },
      el("div", { className: "bar" }, el("h3", {}, Title), button("Reset view", "reset", () => this.reset()),
        button("Save as SVG", "save", () => saveDrawing(this.drawing()))),
      note(Caption), this.controls(), el("div", { className: "stage" }, this.canvas, this.details),
      el("div", { className: "bar" }, this.status, this.crowdLabel,
        button("Zoom in", "zoom", () => this.scene.zoomBy(2)), button("Zoom out", "zoom", () => this.scene.zoomBy(0.5))));
    parent.append(this.card);
    this.search();
  }

  controls() {
    const { graph } = this, { ScoreLabel, GroupLabel } = graph.network, groups = graph.groupNames();
    const nameInput = (className, placeholder, events) => el("input", { type: "search", className, placeholder, ariaLabel: placeholder, ...events });
    const option = (value) => el("option", { value }, value);
    const findPath = () => this.ask(() => this.answers.path([this.from.value.trim(), this.to.value.trim()], this.follow.checked));
    const onEnter = { onkeydown: (event) => event.key === "Enter" && findPath() };
    this.query = nameInput("search", "Find a node, or several: A, B", { oninput: () => this.search() });
    this.steps = el("select", { className: "steps", onchange: () => this.ask(this.question) }, [1, 2, 3, 4].map(option));
    // The slider steps through the scores themselves, which are seldom spread evenly.
    this.scores = graph.scoreSteps();
    this.slider = el("input", { type: "range", min: 0, max: this.scores.length - 1, value: 0, oninput: () => this.filter() });
    this.threshold = el("output", {}, formatNumber(this.scores[0] ?? null));
    this.group = el("select", { className: "group", onchange: () => this.filter() }, el("option", { value: "" }, "All"), groups.map(option));
    this.from = nameInput("from", "From", onEnter);
    this.to = nameInput("to", "To", onEnter);
    this.follow = el("input", { type: "checkbox", className: "follow", onchange: () => this.to.value && findPath() });
    this.crowd = el("input", { type: "checkbox", className: "crowd", onchange: () => this.reset({ keepFilters: true }) });
    this.crowdLabel = el("label", {}, this.crowd, `Draw up to ${comma(mostCrowdedEdges)} edges`);
    return [
      el("div", { className: "bar controls" }, this.query,
        this.scores.length > 1 && el("label", {}, `${ScoreLabel} ≥`, this.slider, this.threshold),
        groups.length > 0 && el("label", {}, GroupLabel, this.group), el("label", {}, "Steps", this.steps)),
      el("div", { className: "bar controls" }, this.from, this.to, button("Shortest path", "path", findPath),
        graph.directed.includes(1) && el("label", {}, this.follow, "Follow the edges' direction")),
    ];
  }

  // room is how many nodes a drawing of this width can name.
  room() {
    return Math.min(150, Math.round(this.canvas.clientWidth / 4.5));
  }

  drawing() {
    return { title: this.graph.network.Title, svg: this.scene.svg };
  }

  // ask shows the answer to a question, which is kept to be asked again when a filter changes.
  ask(question) {
    const { excerpt, panel } = question();
    this.question = question;
    this.tell((this.panel = panel));
    if (!excerpt) return;
    this.scene = new Scene(this.graph, excerpt, {
      width: Math.max(240, this.canvas.clientWidth), looks: this.looks, onNode: (node) => this.pick([node]),
      onEdge: (edge) => this.tell(edge === undefined ? this.panel : this.answers.evidence(edge)),
    });
    this.canvas.replaceChildren(this.scene.svg);
    this.status.textContent = this.summary(excerpt);
  }

  tell(panel) {
    this.details.replaceChildren(el("div", {}, panel));
  }

  search() {
    const text = this.query.value.trim();
    this.ask(() => (text ? this.answers.search(text, Number(this.steps.value)) : this.answers.overview(this.crowd.checked)));
  }

  pick(nodes) {
    this.query.value = nodes.map((node) => node.name).join(", ");
    this.ask(() => this.answers.neighbours(nodes, Number(this.steps.value)));
  }

  // open shows the nodes that a link names.
  open(names, steps) {
    const nodes = names.map((name) => this.graph.byName.get(name));
    this.steps.selectedIndex = Math.max(0, Math.min(steps, this.steps.length) - 1);
    this.query.value = names.join(", ");
    if (nodes.every(Boolean)) this.pick([...new Set(nodes)]);
    else this.search();
    this.card.scrollIntoView();
  }

  filter() {
    const step = Number(this.slider.value), least = this.scores[step] ?? null, rounded = formatNumber(least);
    this.threshold.value = rounded === formatNumber(this.scores[step - 1] ?? null) ? least : rounded;
    this.graph.filter(step ? least : -Infinity, this.group.value);
    this.ask(this.question);
  }

  reset({ keepFilters = false } = {}) {
    this.query.value = this.from.value = this.to.value = "";
    this.question = () => this.answers.overview(this.crowd.checked);
    if (!keepFilters) [this.slider.value, this.group.value, this.steps.value, this.crowd.checked] = [0, "", 1, false];
    this.filter();
  }

  summary(excerpt) {
    const { openNodes, edgeCount, filtered, held, total } = this.graph;
    const kinds = d3.rollups(openNodes, (nodes) => nodes.length, (node) => node.kind);
    const byKind = kinds.length > 1 && kinds.length <= 6 ? ` (${kinds.map(([kind, n]) => count(n, kind || "other")).join(", ")})` : "";
    const isWhole = excerpt.edges.length === edgeCount && excerpt.nodes.length === openNodes.length;
    return [
      `${filtered ? "The filters leave" : "The network has"} ${count(openNodes.length, "node")} and ${count(edgeCount, "edge")}${byKind}.`,
      total > held && `That is partial: the result has ${count(total, "edge")}.`,
      !isWhole && `Drawn: ${count(excerpt.nodes.length, "node")}, ${count(excerpt.edges.length, "edge")}.`,
    ].filter(Boolean).join(" ");
  }
}

// followLink opens an address such as #node=PTEN&node=MYC&steps=2 in the first network that knows the names.
function followLink(views) {
  const link = new URLSearchParams(location.hash.slice(1)), names = link.getAll("node").filter(Boolean);
  const view = views.find(({ graph }) => names.some((name) => findNamed(graph.nodes, name).length)) ?? views[0];
  if (names.length) view?.open(names, Number(link.get("steps")) || 1);
}
