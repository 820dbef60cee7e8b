// What all drawings share: colours, type, legends and arrows.
// A drawing carries its look in attributes alone, so a saved one looks the same anywhere.

// Okabe and Ito's colours for colour-blind readers, without the pale yellow.
const palette = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const [blue, vermilion] = palette;
const grey = "#9aa0a6";
const ink = "#1c2128";
const fontFamily = "Helvetica, Arial, sans-serif";
const fontSize = 12;
const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, size = fontSize) {
  ruler.font = `${size}px ${fontFamily}`;
  return ruler.measureText(text).width;
}

// shorten cuts out the middle, since names such as "disease:miRNA" differ at their ends.
function shorten(text, length = 44) {
  const letters = [...text], tail = Math.floor(length / 2);
  return letters.length > length ? [...letters.slice(0, length - tail - 1), "…", ...letters.slice(-tail)].join("") : text;
}

function newDrawing(width, height) {
  return d3.create("svg")
    .attr("width", width).attr("height", height).attr("viewBox", [0, 0, width, height])
    .attr("font-family", fontFamily).attr("font-size", fontSize).attr("fill", ink).attr("color", ink);
}

// addText centres text on a point.
function addText(parent, text, x, y) {
  return parent.append("text").attr("x", x).attr("y", y).attr("dy", "0.35em").attr("text-anchor", "middle").text(text);
}

// addLabel is addText with a white halo, to be read over other marks.
function addLabel(parent, text, x, y) {
  addText(parent, text, x, y).attr("aria-hidden", true).attr("fill", "white").attr("stroke", "white").attr("stroke-width", 3).attr("stroke-linejoin", "round");
  addText(parent, text, x, y);
}

// plot draws with Observable Plot, and drops the style sheet that the page's policy forbids.
function plot(options) {
  const svg = Plot.plot({ figure: false, ...options });
  svg.querySelector("style").remove();
  return svg;
}

// stack joins drawings, one below the other, into one.
function stack(...parts) {
  parts = parts.filter(Boolean);
  const size = (part, side) => Number(part.getAttribute(side));
  const descenders = 4; // Plot lets them hang below its height
  const svg = newDrawing(d3.max(parts, (part) => size(part, "width")), d3.sum(parts, (part) => size(part, "height")) + descenders);
  let top = 0;
  for (const part of parts) {
    svg.append("g").attr("transform", `translate(0,${top})`).attr("text-anchor", part.getAttribute("text-anchor"))
      .node().append(...part.childNodes);
    top += size(part, "height");
  }
  return svg.node();
}

// legend lays out entries of {label, swatch(g)} in rows. A swatch draws within ±10 of the origin.
// An entry's heading goes before it, and keeps the next entry on the same row if it can.
function legend(entries, width, left = 0, rowHeight = 18) {
  if (!entries.length) return null;
  let x = left, row = 0;
  const placed = entries.map((entry) => {
    const label = shorten(entry.label, Math.min(70, Math.floor((width - left - 30) / 6)));
    const heading = shorten(entry.heading ?? "", 32), indent = heading ? textWidth(heading) + 6 : 0, room = indent + 40 + textWidth(label);
    if (x > left && x + room + (heading ? 80 : -14) > width) [x, row] = [left, row + 1];
    x += room;
    return { ...entry, label, heading, indent, x: x - room, y: (row + 0.5) * rowHeight };
  });
  const svg = newDrawing(width, (row + 1) * rowHeight + 2);
  for (const { label, heading, swatch, indent, x, y } of placed) {
    const g = svg.append("g").attr("transform", `translate(${x + indent + 10},${y})`);
    if (heading) addText(g, heading, -10 - indent, 0).attr("text-anchor", "start").attr("font-weight", "bold").attr("font-size", 11);
    swatch(g);
    addText(g, label, 15, 0).attr("text-anchor", "start");
  }
  return svg.node();
}

function dotSwatch(colour) {
  return (g) => g.append("circle").attr("cx", 4).attr("r", 4).attr("fill", colour);
}

function squareSwatch(colour) {
  return (g) => g.append("path").attr("d", "M-2,-5h11v11h-11Z").attr("fill", colour);
}

// addLink draws a line between two points, ending in an "arrow", a "tee" or nothing.
function addLink(parent, from, to, { colour, end, dash = null, width = 1.5 }) {
  const length = Math.hypot(to.x - from.x, to.y - from.y), head = 4 + 2 * width;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const g = parent.append("g").attr("transform", `translate(${from.x},${from.y}) rotate(${angle})`);
  const stroke = (path) => g.append("path").attr("d", path).attr("stroke", colour).attr("stroke-width", width);
  stroke(`M0,0H${length - (end === "arrow" ? head : 0)}`).attr("stroke-dasharray", dash);
  if (end === "arrow") g.append("path").attr("d", `M${length},0l${-head},${head / 2}v${-head}Z`).attr("fill", colour);
  if (end === "tee") stroke(`M${length},${-0.7 * head}v${1.4 * head}`);
  return g;
}

// edgeEnd follows the convention of pathway diagrams: an arrow activates, a bar represses.
function edgeEnd(edge) {
  return !edge.Directed ? "none" : edge.Sign < 0 ? "tee" : "arrow";
}
