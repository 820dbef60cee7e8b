// Draws an excerpt of a network as one SVG with its legend, so that the screen,
// the printed page and the saved file all show the same thing.

const nodeSymbols = [d3.symbolCircle, d3.symbolSquare, d3.symbolDiamond2, d3.symbolTriangle, d3.symbolStar];
const nodeColours = ["#56b4e9", "#009e73", "#e69f00", "#cc79a7", "#f0e442", "#0072b2", "#d55e00"];
const labelSize = 11;

// kindLooks gives each kind of node a colour and a shape, so that neither is needed alone.
function kindLooks(nodes) {
  const kinds = d3.sort(new Set(nodes.map((node) => node.kind)), (kind) => kind !== "miRNA", (kind) => !kind, (kind) => kind);
  return new Map(kinds.map((kind, i) => [kind, { colour: nodeColours[i % nodeColours.length], symbol: nodeSymbols[i % nodeSymbols.length] }]));
}

function edgeColour(edge) {
  return edge.Sign > 0 ? vermilion : edge.Sign < 0 ? blue : "#7d858d";
}

class Scene {
  // A click calls onNode with a node, or onEdge with an edge's number.
  constructor(graph, excerpt, { width, looks, onNode, onEdge }) {
    Object.assign(this, { graph, excerpt, width, looks, view: d3.zoomIdentity });
    this.measure();
    this.height = excerpt.crowded ? scatterOver(this.marks, this.links, width) : settleApart(this.marks, this.links, width);

    const key = this.legend(), height = this.height + Number(key?.getAttribute("height") ?? 0);
    const svg = newDrawing(width, height).attr("role", "img").attr("aria-label", graph.network.Title);
    this.field = svg.append("svg").attr("width", width).attr("height", this.height); // clips the view
    this.field.append("rect").attr("width", width).attr("height", this.height).attr("fill", "white");
    [this.linkLayer, this.markLayer, this.labelLayer] = d3.range(3).map(() => this.field.append("g"));
    svg.append("g").attr("transform", `translate(0,${this.height})`).node().append(...(key?.childNodes ?? []));
    this.svg = svg.node();
    this.paint();
    this.listen(onNode, onEdge);
  }

  // measure makes a mark of each node and a link of each edge, and sizes them.
  measure() {
    const { graph, excerpt } = this;
    const weigh = (node) => (graph.network.ValueLabel ? Math.abs(node.value) : node.degree);
    this.size = d3.scaleSqrt(d3.extent(excerpt.nodes, weigh), excerpt.crowded ? [5, 14] : [9, 20]);
    this.marks = excerpt.nodes.map((node) => {
      const label = shorten(node.name.replace(/\s+/g, " "), 44), isSubject = excerpt.subjects.includes(node), size = this.size(weigh(node));
      return { node, label, isSubject, size, radius: size / 2 + (isSubject ? 5 : 0), labelWidth: textWidth(label, labelSize) * (isSubject ? 1.1 : 1) };
    });
    const markOf = new Map(this.marks.map((mark) => [mark.node, mark]));
    this.links = excerpt.edges.map((edge) => {
      const facts = graph.describe(edge);
      return { ...facts, edge, source: markOf.get(facts.source), target: markOf.get(facts.target) };
    });
    const scores = this.links.map((link) => link.score).filter(Number.isFinite);
    this.thickness = d3.scaleLinear(d3.extent(scores), excerpt.crowded ? [0.6, 1.6] : [1, 2.8]).clamp(true).unknown(1);
    // The edges of one pair bow apart, so that each can be seen and clicked.
    for (const parallel of d3.group(this.links, pairKey).values()) {
      const gap = Math.min(16, 64 / parallel.length);
      parallel.forEach((link, i) => (link.bow = gap * (i - (parallel.length - 1) / 2) * (link.source.node.id < link.target.node.id ? 1 : -1)));
    }
  }

  // at is where a mark is in the view. Zooming moves the marks apart, and leaves their size.
  at(mark) {
    return { x: this.view.applyX(mark.x), y: this.view.applyY(mark.y) };
  }

  paint() {
    const opacity = this.excerpt.crowded ? 0.45 : 0.75;
    for (const link of this.links) link.curve = curveBetween(this.at(link.source), this.at(link.target), link.bow, link.target.radius + 2);
    this.linkLayer.attr("opacity", opacity).selectAll("path").data(this.links).join("path").attr("class", "edge")
      .attr("fill", "none").attr("stroke", edgeColour).attr("stroke-width", (link) => this.thickness(link.score))
      .attr("stroke-linejoin", "round").attr("d", (link) => curvePath(link.curve, edgeEnd(link), 3 + 1.5 * this.thickness(link.score)));
    this.markLayer.selectAll("g").data(this.marks)
      .join((enter) => enter.append("g").attr("class", "node").each((mark, i, groups) => this.addMark(d3.select(groups[i]), mark)))
      .attr("transform", (mark) => `translate(${this.at(mark).x},${this.at(mark).y})`);
    this.paintLabels();
  }

  addMark(g, { node, size, radius, isSubject }) {
    if (isSubject) addRing(g, radius);
    addSymbol(g, this.looks.get(node.kind), size).append("title").text(node.name);
  }

  // paintLabels names every node or, in a crowd, the most important in view whose names fit.
  paintLabels() {
    const labels = [];
    for (const mark of this.marks) {
      const { x, y } = this.at(mark), label = { ...mark, x, y: y + (mark.labelSide ?? 1) * (mark.radius + 8) };
      const inView = x > mark.labelWidth / 2 && x < this.width - mark.labelWidth / 2 && y > 0 && label.y < this.height - 6;
      const covers = (other) => Math.abs(other.x - x) < (other.labelWidth + mark.labelWidth) / 2 + 8 && Math.abs(other.y - label.y) < 26;
      if (!this.excerpt.crowded || (labels.length < 60 && inView && !labels.some(covers))) labels.push(label);
    }
    this.labelLayer.attr("font-size", labelSize).selectAll("g").remove();
    for (const label of labels) {
      const g = this.labelLayer.append("g").datum(label).attr("class", "name").attr("font-weight", label.isSubject ? "bold" : null);
      addLabel(g, label.label, label.x, label.y);
    }
  }

  listen(onNode, onEdge) {
    // A wheel or one finger scrolls the page. Ctrl with the wheel, or two fingers, zoom.
    const meansZoom = (event) => (event.type === "wheel" ? event.ctrlKey || event.metaKey : event.touches ? event.touches.length > 1 : !event.button);
    this.zoom = d3.zoom().extent([[0, 0], [this.width, this.height]]).scaleExtent([1, 40]).clickDistance(3).filter(meansZoom)
      .translateExtent([[0, 0], [this.width, this.height]]).on("zoom", ({ transform }) => {
        this.view = transform;
        this.paint();
      });
    d3.select(this.svg).call(this.zoom).on("dblclick.zoom", null);
    this.markLayer.selectAll("g").call(d3.drag().touchable(false).clickDistance(3).on("drag", ({ dx, dy }, mark) => {
      [mark.x, mark.y] = [mark.x + dx / this.view.k, mark.y + dy / this.view.k];
      this.paint();
    }));
    // Where edges run close together, the one that a click would open stands out under the pointer.
    const markAt = (event) => event.target.closest(".node, .name");
    const highlight = (event, className) => {
      const link = markAt(event) ? null : this.linkNear(d3.pointer(event, this.svg));
      this.linkLayer.selectAll("path").classed(className, (other) => other === link);
      return link;
    };
    this.field.on("mousemove mouseleave", (event) => this.field.classed("over-edge", Boolean(highlight(event, "hovered"))));
    this.field.on("click", (event) => (markAt(event) ? onNode(d3.select(markAt(event)).datum().node) : onEdge(highlight(event, "picked")?.edge)));
  }

  zoomBy(factor) {
    d3.select(this.svg).call(this.zoom.scaleBy, factor);
  }

  // linkNear returns the link that passes closest to a point, if that is within a fingertip.
  linkNear([x, y]) {
    const distance = (link) => distanceToCurve(link.curve, x, y);
    const nearest = d3.least(this.links, distance);
    return nearest && distance(nearest) <= 7 ? nearest : null;
  }

  legend() {
    const { ValueLabel, ScoreLabel } = this.graph.network;
    const line = (style) => (g) => addLink(g, { x: -10, y: 0 }, { x: 10, y: 0 }, style);
    const kinds = [...this.looks].filter(([kind]) => kind && this.marks.some((mark) => mark.node.kind === kind)).slice(0, 20)
      .map(([label, look]) => ({ label, swatch: (g) => addSymbol(g, look, 11) }));
    const subject = this.excerpt.subjects.length ? [{ label: "Chosen", swatch: (g) => addRing(g, 7) }] : [];
    const signs = [[1, "Positive"], [-1, "Negative"], [0, "No sign"]].flatMap(([sign, label]) => {
      const link = this.links.find((link) => link.Sign === sign);
      return link && this.links.some((link) => link.Sign) ? [{ label, swatch: line({ colour: edgeColour(link), end: edgeEnd(link) }) }] : [];
    });
    // range shows the least and the greatest of a scale, under one heading.
    const range = (heading, scale, swatch) => [...new Set(scale.domain())].filter(Number.isFinite)
      .map((value, i) => ({ heading: i ? "" : heading, label: formatNumber(value), swatch: swatch(scale(value)) }));
    const sizeMeans = !ValueLabel ? "edges" : this.marks.some((mark) => mark.node.value < 0) ? `|${ValueLabel}|` : ValueLabel;
    return legend([
      ...kinds, ...subject, ...signs,
      ...range(`Size: ${sizeMeans}`, this.size, (size) => (g) => addSymbol(g, { symbol: d3.symbolCircle, colour: "white" }, size)),
      ...range(`Width: ${ScoreLabel}`, this.thickness, (width) => line({ colour: ink, width })),
    ], this.width - 8, 8, 22);
  }
}

function addSymbol(parent, { symbol, colour }, size) {
  return parent.append("path").attr("d", d3.symbol(symbol, 0.7 * size ** 2)()).attr("fill", colour).attr("stroke", ink).attr("stroke-width", 0.8);
}

function addRing(parent, radius) {
  parent.append("circle").attr("r", radius).attr("fill", "white").attr("stroke", ink).attr("stroke-width", 2);
}
