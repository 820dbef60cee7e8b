// Figures that compare groups of patients: box plots and Kaplan–Meier curves.

function drawBoxes(figure) {
  const random = d3.randomLcg(1), paired = figure.Kind === "pairs";
  const jitter = d3.range(d3.max(figure.Series, (series) => series.Y.length)).map(() => 0.3 * (random() - 0.5));
  const groups = styleSeries({ ...figure, Series: figure.Series.map((series, g) => ({ ...series, X: jitter.map((shift) => g + shift) })) });
  const points = groups.flatMap((group) => group.points);
  const boxes = groups.flatMap((group, g) => (group.points.length ? [{ ...tukeyBox(group.points.map((p) => p.y)), g, colour: group.colour }] : []));
  const span = { x1: (box) => box.g - 0.26, x2: (box) => box.g + 0.26 }, letters = Math.floor((figure.width - 70) / groups.length / 6.5);
  const x = {
    domain: [-0.55, groups.length - 0.45], ticks: d3.range(groups.length), label: figure.X.Label || null, labelAnchor: "center", labelArrow: "none",
    tickSize: 4, tickFormat: (g) => `${shorten(groups[g].name, Math.max(5, letters))}\nn = ${groups[g].points.length}`,
  };
  return stack(drawAxes(figure, x, points.map((p) => p.y), () => [
    paired ? Plot.line(points, { x: "x", y: "y", z: "i", stroke: grey, strokeWidth: 0.6, strokeOpacity: 0.6 }) : null,
    Plot.rect(boxes, { ...span, y1: "lower", y2: "upper", fill: "colour", fillOpacity: 0.15, stroke: ink }),
    [["low", "lower"], ["upper", "high"]].map(([y1, y2]) => Plot.ruleX(boxes, { x: "g", y1, y2 })),
    groups.map((group) => Plot.dot(group.points, { x: "x", y: "y", r: points.length > 200 ? 1.5 : 2.2, fill: group.colour, fillOpacity: 0.7 })),
    Plot.ruleY(boxes, { ...span, y: "median", strokeWidth: 2 }),
  ], 6));
}

// tukeyBox has whiskers to the farthest values within 1.5 times the box's height.
function tukeyBox(values) {
  const [lower, median, upper] = [0.25, 0.5, 0.75].map((p) => d3.quantile(values, p)), reach = 1.5 * (upper - lower);
  const [low, high] = d3.extent(values.filter((value) => value >= lower - reach && value <= upper + reach));
  return { low, lower, median, upper, high };
}

function drawSurvival(figure) {
  const cohorts = figure.Cohorts.map(({ Name, Curve }, i) => ({
    name: Name, colour: palette[i % palette.length], times: Curve, steps: [{ Time: 0, Survival: 1, Low: 1, High: 1 }, ...Curve],
  }));
  const steps = { x: "Time", curve: "step-after" }, times = cohorts.flatMap((cohort) => cohort.steps.map((step) => step.Time));
  const marginLeft = 24 + d3.max(cohorts, (cohort) => textWidth(shorten(cohort.name, 16)));
  const svg = drawAxes({ ...figure, marginLeft }, times, [0, 1], () => cohorts.map(({ colour, steps: curve }) => [
    Plot.areaY(curve, { ...steps, y1: "Low", y2: (step) => step.High ?? 0, fill: colour, fillOpacity: 0.15 }),
    Plot.line(curve, { ...steps, y: "Survival", stroke: colour, strokeWidth: 1.8 }),
    Plot.dot(curve.filter((step) => step.Censored), { x: "Time", y: "Survival", symbol: "plus", r: 3, stroke: colour, strokeWidth: 1 }),
  ]), 4);
  const entries = [
    ...cohorts.map(({ name, colour }) => ({ label: name, swatch: (g) => addLink(g, { x: -10, y: 0 }, { x: 10, y: 0 }, { colour, width: 2.2 }) })),
    { label: "Censored", swatch: (g) => g.append("path").attr("d", "M0,0h8M4,-4v8").attr("stroke", ink) },
    { label: "95% band", swatch: squareSwatch("#dfe2e5") },
  ];
  return stack(legend(entries, figure.width, 8), svg, numbersAtRisk(cohorts, svg, figure.width));
}

// numbersAtRisk counts the patients who are still followed at each tick of the time axis.
function numbersAtRisk(cohorts, chart, width) {
  const rowHeight = 17, svg = newDrawing(width, (cohorts.length + 1.4) * rowHeight), x = chart.scale("x");
  addText(svg, "Number at risk", 0, 0.7 * rowHeight).attr("text-anchor", "start").attr("font-weight", "bold");
  cohorts.forEach(({ name, colour, times }, i) => {
    const row = svg.append("g").attr("class", "at-risk"), y = (i + 1.7) * rowHeight;
    addText(row, shorten(name, 16), 0, y).attr("text-anchor", "start").attr("fill", colour);
    for (const tick of chart.xTicks) addText(row, times.find((step) => step.Time >= tick)?.AtRisk ?? 0, x.apply(tick), y);
  });
  return svg.node();
}
