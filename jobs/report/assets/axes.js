// Scales, axes and reference lines, for the figures that have them.

function fits(axis, value) {
  return Number.isFinite(value) && (!axis.Log || value > 0);
}

// scaleFor describes an axis to Plot, so that it covers the values and the markers.
function scaleFor(axis, values, markers, ticks) {
  values = values.concat(markers.map((marker) => marker.At)).filter((value) => fits(axis, value));
  const fixed = fits(axis, axis.Min) && axis.Min < axis.Max;
  let [low, high] = fixed ? [axis.Min, axis.Max] : values.length ? d3.extent(values) : [1, 1];
  if (low === high) [low, high] = axis.Log ? [low / 2, high * 2] : [low && low - Math.abs(low) / 2, high + (Math.abs(high) / 2 || 1)];
  const scale = (axis.Log ? d3.scaleLog() : d3.scaleLinear()).domain([low, high]);
  if (!fixed && !axis.Log) scale.nice(ticks * 2);
  let at = scale.ticks(ticks), format = scale.tickFormat(ticks, high - low < 1e-4 ? "~e" : high >= 1e7 ? "~s" : ",f");
  if (axis.Log) [at, format] = logTicks(low, high);
  else if (values.length && values.every(Number.isInteger) && high - low > 1) [at, format] = [at.filter(Number.isInteger), d3.format(high >= 1e7 ? "~s" : ",d")];
  return {
    type: axis.Log ? "log" : "linear", domain: scale.domain(), ticks: at, tickFormat: (tick) => (tick === 0 ? "0" : format(tick)),
    label: axis.Label || null, labelAnchor: "center", labelArrow: "none", tickSize: 4,
  };
}

// logTicks marks powers of ten, and over a short range their doubles and halves too.
function logTicks(low, high) {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const short = high / low < 200, every = Math.ceil((last - first) / 8);
  const ticks = d3.range(first, last + 1).filter((power) => power % every === 0)
    .flatMap((power) => (short ? [1, 2, 5] : [1]).map((digit) => Number(`${digit}e${power}`)))
    .filter((tick) => tick >= low && tick <= high);
  const raised = (power) => [...String(power)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit] ?? "⁻").join("");
  const plain = short || (low >= 1e-4 && high < 1e6);
  return [ticks.length > 1 ? ticks : [low, high], plain ? d3.format(",.3~r") : (tick) => "10" + raised(Math.round(Math.log10(tick)))];
}

function withErrors(points) {
  return points.flatMap((p) => [p.y - p.err, p.y + p.err]);
}

// drawAxes draws marks within a left and a bottom axis, and the figure's markers and note over them.
// xs are the values that the bottom axis must cover, or else its whole description.
function drawAxes(figure, xs, ys, marksFor, inset = 0) {
  const { width, height, Note } = figure;
  const markers = figure.Markers.filter((marker) => fits(marker.Horizontal ? figure.Y : figure.X, marker.At));
  const x = Array.isArray(xs) ? scaleFor(figure.X, xs, markers.filter((marker) => !marker.Horizontal), width < 400 ? 4 : 6) : xs;
  const y = scaleFor(figure.Y, ys, markers.filter((marker) => marker.Horizontal), 5);
  const marginLeft = Math.max(figure.marginLeft ?? 0, 34 + (d3.max(y.ticks, (tick) => textWidth(y.tickFormat(tick))) ?? 0));
  const svg = plot({
    width, height, marginTop: 20, marginRight: 24, marginBottom: 42, marginLeft,
    x: { ...x, inset, clamp: true }, y: { ...y, inset, clamp: true },
    marks: [marksFor(y.domain[0]), Plot.frame({ anchor: "left" }), Plot.frame({ anchor: "bottom" })],
  });
  addMarkers(svg, markers);
  if (Note) addText(d3.select(svg), Note, width - 24, 9).attr("text-anchor", "end");
  return Object.assign(svg, { xTicks: x.ticks });
}

function addMarkers(svg, markers) {
  const [x, y] = [svg.scale("x"), svg.scale("y")];
  const [[left, right], [top, bottom]] = [d3.extent(x.range), d3.extent(y.range)];
  const g = d3.select(svg).append("g").attr("font-size", 11);
  let taken = [];
  for (const { Label, At, Horizontal } of markers) {
    const at = (Horizontal ? y : x).apply(At), half = textWidth(Label, 11) / 2;
    g.append("path").attr("d", Horizontal ? `M${left},${at}H${right}` : `M${at},${top}V${bottom}`)
      .attr("stroke", ink).attr("stroke-width", 0.8).attr("stroke-dasharray", "3,3");
    const centre = Horizontal ? right - half : Math.max(left + half, Math.min(at, right + 22 - half));
    const places = d3.range(3).map((row) => ({ x: centre, y: (Horizontal ? at : top) - 9 + 15 * row }));
    if (Label) taken = placeLabel(g, Label, places, taken);
  }
}

// placeLabel writes text at the first place where it covers no other label.
function placeLabel(parent, text, places, taken) {
  const half = textWidth(text, 11) / 2 + 1;
  const place = places.find((p) => taken.every((t) => Math.abs(t.x - p.x) > t.half + half || Math.abs(t.y - p.y) > 12));
  if (!place) return taken;
  addLabel(parent, text, place.x, place.y);
  return [...taken, { ...place, half }];
}
