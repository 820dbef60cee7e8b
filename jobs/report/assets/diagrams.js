// Figures without axes: the overlap of two sets, and signed loops.

function drawOverlap({ Series, Categories, width }) {
  const [onlyA, both, onlyB] = Series[0].Y, middle = width / 2, radius = Math.min(110, 0.3 * width);
  const svg = newDrawing(width, 2 * radius + 60), y = radius + 50;
  [[onlyA, -1], [onlyB, 1]].forEach(([only, side], i) => {
    svg.append("circle").attr("cx", middle + side * 0.56 * radius).attr("cy", y).attr("r", radius)
      .attr("fill", palette[i]).attr("fill-opacity", 0.22).attr("stroke", palette[i]).attr("stroke-width", 1.5);
    addText(svg, shorten(Categories[i], Math.floor(width / 15)), middle + (side * width) / 4.2, 14).attr("font-weight", "bold");
    addText(svg, `n = ${comma(only + both)}`, middle + (side * width) / 4.2, 31);
  });
  [onlyA, both, onlyB].forEach((n, i) => addText(svg, comma(n), middle + (i - 1) * radius, y).attr("font-size", 18));
  return svg.node();
}

const loopWidth = 270;
const loopHeight = 190;

// Where a loop's nodes stand, by their number. Regulators come first, and so stand on top.
const loopPlaces = {
  1: [[135, 100]],
  2: [[135, 56], [135, 150]],
  3: [[58, 58], [212, 58], [135, 150]],
  4: [[58, 58], [212, 58], [212, 150], [58, 150]],
};

function drawLoops({ Loops: loops, room }) {
  const across = Math.min(loops.length, Math.floor(room / loopWidth)), width = across * loopWidth;
  const svg = newDrawing(width, Math.ceil(loops.length / across) * loopHeight);
  loops.forEach((loop, i) => drawLoop(
    svg.append("g").attr("transform", `translate(${(i % across) * loopWidth},${Math.floor(i / across) * loopHeight})`), loop));
  const link = (end) => (g) => addLink(g, { x: -10, y: 0 }, { x: 10, y: 0 }, { colour: ink, end });
  const box = (value) => (g) => addChangeBox(g, { x: 0, y: 0, halfWidth: 9, halfHeight: 6, Value: value });
  return stack(legend([
    { label: "Activates", swatch: link("arrow") }, { label: "Represses", swatch: link("tee") },
    { label: "↑ Up", swatch: box(1) }, { label: "↓ Down", swatch: box(-1) },
  ], width, 6), svg.node());
}

function drawLoop(g, loop) {
  addText(g, shorten(loop.Title, 42), loopWidth / 2, 20).attr("font-weight", "bold");
  const nodes = loop.Nodes.slice(0, 4).map((node, i, all) => {
    const label = shorten(node.Name, 17) + (node.Value > 0 ? " ↑" : node.Value < 0 ? " ↓" : "");
    const [x, y] = loopPlaces[all.length][i];
    return { ...node, label, x, y, halfWidth: Math.max(26, textWidth(label, 11) / 2 + 4), halfHeight: node.Kind ? 17 : 12 };
  });
  for (const edge of loop.Edges) {
    const [from, to] = [nodes[edge.Source], nodes[edge.Target]];
    if (!from || !to || from === to) continue;
    const mutual = loop.Edges.some((other) => other.Source === edge.Target && other.Target === edge.Source);
    const shift = mutual ? 7 : 0;
    addLink(g, boxExit(from, to, shift), boxExit(to, from, -shift), { colour: ink, end: edgeEnd(edge) });
  }
  for (const node of nodes) {
    addChangeBox(g, node);
    addText(g, node.label, node.x, node.y - (node.Kind ? 6 : 0)).attr("font-size", 11);
    addText(g, node.Kind, node.x, node.y + 8).attr("font-size", 11).attr("fill", "#59636e");
  }
}

function addChangeBox(g, { x, y, halfWidth, halfHeight, Value }) {
  const colour = Value > 0 ? vermilion : Value < 0 ? blue : grey;
  g.append("rect").attr("x", x - halfWidth).attr("y", y - halfHeight).attr("width", 2 * halfWidth).attr("height", 2 * halfHeight)
    .attr("rx", 5).attr("fill", colour).attr("fill-opacity", 0.16).attr("stroke", colour);
}

// boxExit is where the line towards another node clears this one's box, moved sideways by shift.
function boxExit(node, other, shift) {
  const [dx, dy] = [other.x - node.x, other.y - node.y], length = Math.hypot(dx, dy);
  const t = Math.min((node.halfWidth + 5) / Math.abs(dx), (node.halfHeight + 7) / Math.abs(dy));
  return { x: node.x + t * dx - (shift * dy) / length, y: node.y + t * dy + (shift * dx) / length };
}
