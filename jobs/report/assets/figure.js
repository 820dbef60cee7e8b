// A figure's card: its title, drawing, caption and the button that saves it.

class FigureView {
  constructor(parent, figure, number) {
    this.figure = figure;
    this.frame = el("div", { className: "drawing" });
    this.card = el("figure", { className: "card" },
      el("div", { className: "bar" },
        el("h3", {}, `Figure ${number}. ${figure.Title}`),
        hasValues(figure) && button("Save as SVG", "save", () => saveDrawing(this.drawing()))),
      this.frame, el("figcaption", { className: "note" }, figure.Caption));
    parent.append(this.card);
    this.draw();
  }

  // draw sizes the figure for the page, so that its text need not shrink on a phone.
  draw() {
    if (!hasValues(this.figure)) return this.frame.replaceChildren(note("There is nothing to draw."));
    const room = Math.max(300, Math.min(1080, document.querySelector("main").clientWidth - 34)), width = Math.min(540, room);
    this.svg = drawFigure({ ...this.figure, room, width, height: width < 400 ? 280 : 340 });
    d3.select(this.svg).attr("role", "img").attr("aria-label", this.figure.Title)
      .style("--width", this.svg.getAttribute("width") + "px");
    this.card.classList.toggle("wide", this.svg.getAttribute("width") > 580);
    this.frame.replaceChildren(this.svg);
  }

  drawing() {
    return { title: this.figure.Title, svg: this.svg };
  }
}

// drawFigure takes a figure with its width and height, and the room that a wide one may spread over.
function drawFigure(figure) {
  return {
    lines: drawCurves, steps: drawCurves, scatter: drawScatter, degrees: drawScatter, bars: drawBars, histogram: drawHistogram,
    boxes: drawBoxes, pairs: drawBoxes, survival: drawSurvival, grid: drawGrid, heat: drawHeatMap, overlap: drawOverlap, loops: drawLoops,
  }[figure.Kind](figure);
}

function hasValues({ Series, Heat, Loops, Cohorts, Parts }) {
  const rows = [...Series.map((series) => series.Y), ...(Heat.Panels ?? []).flatMap((panel) => panel.Values)];
  return Loops.length > 0 || Cohorts.some((cohort) => cohort.Curve.length) || Parts.some(hasValues) || rows.some((row) => row.some(Number.isFinite));
}

// drawGrid sets small figures in rows, under one legend.
function drawGrid({ Parts, room }) {
  const parts = Parts.filter(hasValues), [width, height, titleHeight] = [room < 540 ? Math.min(room, 320) : 270, 220, 20];
  const names = [...new Set(parts.flatMap((part) => part.Series.filter((series) => !series.Muted).map((series) => series.Name)))];
  const rows = Math.ceil(parts.length / Math.floor(room / width)), across = Math.ceil(parts.length / rows), rowHeight = titleHeight + height + 12;
  const svg = newDrawing(across * width, rows * rowHeight);
  parts.forEach((part, i) => {
    const g = svg.append("g").attr("transform", `translate(${(i % across) * width},${Math.floor(i / across) * rowHeight})`);
    addText(g, shorten(part.Title, 36), width / 2 + 12, 12).attr("font-weight", "bold");
    g.append("g").attr("transform", `translate(0,${titleHeight})`).node()
      .append(...drawFigure({ ...part, width, height, room: width, sharedNames: names }).childNodes);
  });
  const entries = names.map((label, i) => ({ label, swatch: dotSwatch(palette[i % palette.length]) })).filter(({ label }) => label);
  return stack(parts.some((part) => part.Kind === "scatter") && legend(entries, across * width, 8), svg.node());
}

// degreeSeries counts, for each kind of node, those with at least so many edges.
function degreeSeries(graph) {
  return d3.groups(graph?.nodes.filter((node) => node.degree) ?? [], (node) => node.kind).map(([kind, nodes]) => {
    const degrees = d3.sort(nodes.map((node) => node.degree)), X = [...new Set(degrees)];
    return { Name: kind, X, Y: X.map((degree) => degrees.length - d3.bisectLeft(degrees, degree)), Err: [] };
  });
}
