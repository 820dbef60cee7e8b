// Figures of series: curves, scatter plots, histograms and bars.

// styleSeries gives each series its colour, and its points that the axes can show.
// In a grid, the colour goes by the names that all its parts share.
function styleSeries(figure) {
  let next = 0;
  return figure.Series.map((series) => {
    const turn = series.Muted ? 0 : figure.sharedNames?.indexOf(series.Name) ?? next++;
    const points = series.Y.map((y, i) => ({
      x: figure.Kind === "bars" ? i : series.X[i], y, err: Math.abs(series.Err[i] ?? 0), label: series.Labels?.[i], i,
    }));
    return {
      name: series.Name,
      muted: series.Muted,
      colour: series.Muted ? grey : palette[turn % palette.length],
      dash: series.Muted ? "5,4" : turn >= palette.length ? "2,2" : null,
      points: points.filter((p) => fits(figure.X, p.x) && fits(figure.Y, p.y)),
    };
  });
}

function seriesLegend(figure, series, svg, swatch) {
  if (figure.sharedNames) return null;
  const named = series.filter((s) => s.name && s.points.length);
  const entries = named.map((s) => ({ label: s.name, swatch: swatch(s) }));
  return legend(entries, figure.width, Math.min(60, svg.scale("x").range[0]));
}

function drawCurves(figure) {
  const series = styleSeries(figure), points = series.flatMap((s) => s.points);
  const curve = figure.Kind === "steps" ? "step-after" : "linear";
  const svg = drawAxes(figure, points.map((p) => p.x), withErrors(points), (floor) => [
    series.filter((s) => s.points.some((p) => p.err)).map((s) => Plot.areaY(s.points, {
      x: "x", y1: (p) => Math.max(floor, p.y - p.err), y2: (p) => p.y + p.err, curve, fill: s.colour, fillOpacity: 0.18,
    })),
    series.map((s) => Plot.line(s.points, { x: "x", y: "y", curve, stroke: s.colour, strokeWidth: 1.7, strokeDasharray: s.dash })),
    series.filter((s) => !s.muted && s.points.length <= (curve === "linear" ? 20 : 1))
      .map((s) => Plot.dot(s.points, { x: "x", y: "y", r: 2.5, fill: s.colour })),
  ], 4);
  const swatch = (s) => (g) => addLink(g, { x: -10, y: 0 }, { x: 10, y: 0 }, { colour: s.colour, dash: s.dash, width: 2.2 });
  return stack(seriesLegend(figure, series, svg, swatch), svg);
}

function drawScatter(figure) {
  const series = styleSeries(figure), points = series.flatMap((s) => s.points);
  const r = points.length > 2000 ? 1.6 : points.length > 200 || figure.width < 400 ? 2.3 : 3.2;
  const svg = drawAxes(figure, points.map((p) => p.x), withErrors(points), (floor) => series.map((s) => [
    Plot.ruleX(s.points.filter((p) => p.err), { x: "x", y1: (p) => Math.max(floor, p.y - p.err), y2: (p) => p.y + p.err, stroke: s.colour }),
    Plot.dot(thinCloud(figure, s.points), { x: "x", y: "y", r, fill: s.colour, fillOpacity: 0.7 }),
  ]), 8);
  labelPoints(svg, points.filter((p) => p.label));
  return stack(seriesLegend(figure, series, svg, (s) => dotSwatch(s.colour)), svg);
}

// thinCloud keeps one point to a pixel of a large cloud, which looks the same and draws sooner.
function thinCloud(figure, points) {
  if (points.length < 2000) return points;
  const pixel = (axis, key, pixels) =>
    (axis.Log ? d3.scaleLog() : d3.scaleLinear()).domain(d3.extent(points, (p) => p[key])).rangeRound([0, pixels]);
  const [x, y] = [pixel(figure.X, "x", figure.width), pixel(figure.Y, "y", figure.height)];
  return [...new Map(points.map((p) => [x(p.x) * 1000 + y(p.y), p])).values()];
}

function labelPoints(svg, points) {
  const [x, y] = [svg.scale("x"), svg.scale("y")];
  const g = d3.select(svg).append("g").attr("font-size", 11);
  let taken = points.map((p) => ({ x: x.apply(p.x), y: y.apply(p.y), half: 0 }));
  for (const point of points) {
    const label = shorten(point.label, 30), half = textWidth(label, 11) / 2, side = half + 6;
    const places = [[side, 0], [-side, 0], [0, -12.5], [0, 12.5], [side, -9], [-side, -9], [side, 9], [-side, 9]]
      .map(([dx, dy]) => ({ x: x.apply(point.x) + dx, y: y.apply(point.y) + dy }))
      .filter((p) => p.x - half > x.range[0] - 6 && p.x + half < x.range[1] + 24 && p.y < y.range[0] + 2);
    taken = placeLabel(g, label, places, taken);
  }
}

// baseline is where bars start: at zero, or on a log axis at the power of ten below the least value.
function baseline(axis, points) {
  return axis.Log ? 10 ** Math.ceil(Math.log10(d3.min(points, (p) => p.y) ?? 1) - 1) : 0;
}

function drawHistogram(figure) {
  const [{ points }] = styleSeries(figure), edges = figure.Series[0].X, base = baseline(figure.Y, points);
  return stack(drawAxes(figure, edges, [base, ...points.map((p) => p.y)], () => Plot.rect(points, {
    x1: "x", x2: (p) => edges[p.i + 1], y1: () => base, y2: "y", fill: blue, insetRight: edges.length > 120 ? 0 : 0.6,
  })));
}

function drawBars(figure) {
  const series = styleSeries(figure), points = series.flatMap((s) => s.points), base = baseline(figure.Y, points);
  const names = (figure.Categories ?? []).map((name) => shorten(name, figure.width < 400 ? 24 : 44));
  const markers = figure.Markers.filter((marker) => fits(figure.Y, marker.At)).map((marker) => ({ ...marker, Horizontal: false }));
  const thickness = 0.76 / series.length, rowHeight = Math.max(names.length > 12 ? 18 : 28, 11 * series.length + 8);
  const marks = series.map((s, k) => {
    const y = (part) => (p) => p.x - 0.38 + (k + part) * thickness;
    const [low, high] = [(p) => (figure.Y.Log ? Math.max(base, p.y - p.err) : p.y - p.err), (p) => p.y + p.err];
    const uncertain = s.points.filter((p) => p.err);
    const title = (p) => formatNumber(p.y) + (p.err ? " ± " + formatNumber(p.err) : "");
    return [
      Plot.rect(s.points, { x1: () => base, x2: "y", y1: y(0), y2: y(1), fill: s.colour, title }),
      Plot.ruleY(uncertain, { y: y(0.5), x1: low, x2: high }),
      [low, high].map((x) => Plot.ruleX(uncertain, { x, y1: y(0.25), y2: y(0.75) })),
    ];
  });
  const marginLeft = 14 + (d3.max(names, (name) => textWidth(name)) ?? 0), marginTop = markers.length ? 20 : 6;
  const svg = plot({
    width: figure.width, height: names.length * rowHeight + 46 + marginTop, marginLeft, marginTop, marginRight: 24, marginBottom: 42,
    x: { ...scaleFor(figure.Y, [base, ...withErrors(points)], markers, Math.min(6, Math.floor((figure.width - marginLeft) / 70))), clamp: true },
    y: { domain: [names.length - 0.4, -0.6], ticks: d3.range(names.length), tickFormat: (i) => names[i], tickSize: 0, tickPadding: 6, label: null },
    marks: [marks, Plot.ruleX([base]), Plot.frame({ anchor: "bottom" })],
  });
  addMarkers(svg, markers);
  return stack(seriesLegend(figure, series, svg, (s) => squareSwatch(s.colour)), svg);
}
