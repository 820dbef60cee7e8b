// Heat maps: panels side by side on one colour scale, under tracks that describe their columns.

const mostNames = 60;
const missingColour = "#c8c8c8";
const trackHeight = 14;

function drawHeatMap({ Heat: heat, X, Y, room }) {
  const [rows, columns] = [heat.Rows ?? [], heat.Columns ?? []], panels = heat.Panels.length, tracks = colourTracks(heat.Tracks);
  const [rowNames, columnNames] = [rows, columns].map((names) => names.map((name) => shorten(name, room < 540 ? 22 : 44)));
  const widest = (names) => d3.max(names, (name) => textWidth(name, 11)) ?? 0;
  const namesRows = rows.length <= mostNames, namesColumns = panels * columns.length <= mostNames, gap = 16;

  const left = 10 + Math.max(18, widest([...(namesRows ? rowNames : []), ...tracks.map((track) => track.name)]));
  const titles = heat.Panels.some((panel) => panel.Title) ? 22 : 2, top = titles + (tracks.length && tracks.length * trackHeight + 4);
  const cell = {
    width: Math.max(namesColumns ? 12 : 0, Math.min(44, (room - left - 2 - gap * (panels - 1)) / (panels * columns.length))),
    height: namesRows ? Math.max(13, Math.min(34, 380 / rows.length)) : 480 / rows.length,
  };
  const [across, down] = [columns.length * cell.width, rows.length * cell.height];
  const width = left + panels * (across + gap) - gap + 2, svg = newDrawing(width, top + down + (namesColumns ? widest(columnNames) + 10 : 24));
  const colour = heatScale(heat.Panels.flatMap((panel) => panel.Values.flat()));
  const write = (parent, text, x, y, anchor, turn = 0) => addText(parent, text, 0, 0)
    .attr("transform", `translate(${x},${y}) rotate(${turn})`).attr("text-anchor", anchor).attr("font-size", 11);

  if (namesRows) rowNames.forEach((name, y) => write(svg, name, left - 5, top + (y + 0.5) * cell.height, "end"));
  else write(svg, Y.Label || count(rows.length, "row"), left - 12, top + down / 2, "middle", -90);
  tracks.forEach((track, t) => write(svg, track.name, left - 5, titles + (t + 0.5) * trackHeight, "end"));
  heat.Panels.forEach((panel, p) => {
    const g = svg.append("g").attr("transform", `translate(${left + p * (across + gap)},0)`);
    addText(g, panel.Title, across / 2, 10);
    tracks.forEach((track, t) => addStrip(g, track.colours, titles + t * trackHeight, { ...cell, height: trackHeight - 2 }));
    addCells(g.append("g").attr("transform", `translate(0,${top})`), heat, panel, cell, colour);
    if (namesColumns) columnNames.forEach((name, x) => write(g, name, (x + 0.5) * cell.width, top + down + 5, "end", -90));
    else write(g, X.Label || count(columns.length, "column"), across / 2, top + down + 13, "middle");
  });
  const keyLeft = Math.max(8, Math.min(left, room - 260)), keyWidth = Math.max(width, Math.min(room, 420));
  return stack(svg.node(), ...tracks.map((track) => legend(track.key, keyWidth, keyLeft)), colourBar(colour, heat.Label, keyLeft));
}

function addCells(g, { Rows, Columns }, { Values }, cell, colour) {
  const fill = (value) => (value === null ? missingColour : colour(value)), cells = Rows.length * Columns.length;
  Values.forEach((row, y) => {
    const strip = addStrip(g, row.map(fill), y * cell.height, cell);
    if (cells <= 4000) strip.append("title").text((_, x) => `${Rows[y]}, ${Columns[x]}: ${formatNumber(row[x])}`);
    if (cells > 150 || cell.width < 32 || cell.height < 18) return;
    row.forEach((value, x) => value && addText(g, d3.format(Math.abs(value) < 10 ? ".2~f" : ".3~s")(value), (x + 0.5) * cell.width, (y + 0.5) * cell.height)
      .attr("font-size", 11).attr("fill", d3.lab(fill(value)).l < 55 ? "white" : "black"));
  });
  g.append("rect").attr("width", Columns.length * cell.width).attr("height", Rows.length * cell.height)
    .attr("fill", "none").attr("stroke", ink).attr("stroke-width", 0.6);
}

function addStrip(parent, colours, y, { width, height }) {
  return parent.append("g").attr("shape-rendering", "crispEdges").selectAll().data(colours).join("rect")
    .attr("x", (_, i) => i * width).attr("y", y).attr("width", width).attr("height", height).attr("fill", (colour) => colour);
}

// colourTracks gives each track the colour of each column, and its legend's entries.
// No two tracks share a colour, until the colours run out.
function colourTracks(tracks) {
  const hues = [...palette.slice(0, 6), ...d3.schemeTableau10], ramps = [d3.interpolateGreens, d3.interpolatePurples, d3.interpolateOranges];
  const hue = d3.scaleOrdinal(hues), ramp = d3.scaleOrdinal(ramps);
  return tracks.map(({ Name, Labels, Values }, t) => {
    const shade = Labels ? (label) => hue(`${t} ${label}`) : d3.scaleSequential(d3.extent(Values), (share) => ramp(t)(0.1 + 0.8 * share));
    const levels = [...new Set(Labels ?? d3.extent(Values))].filter((level) => level !== "" && level !== undefined).slice(0, hues.length);
    return {
      name: shorten(Name, 24),
      colours: (Labels ?? Values).map((level) => (level === "" || level === null ? missingColour : shade(level))),
      key: levels.map((level, i) => ({ heading: i ? "" : Name, label: Labels ? level : formatNumber(level), swatch: squareSwatch(shade(level)) })),
    };
  });
}

// heatScale runs from blue through white to red if a value is negative, and else
// from white to blue. In a large map the most extreme 1% do not set its ends.
function heatScale(values) {
  const sizes = values.filter((value) => value).map(Math.abs);
  const top = (sizes.length > 1000 ? d3.quantile(sizes, 0.99) : d3.max(sizes)) ?? 1;
  const diverges = values.some((value) => value < 0);
  const ramp = diverges ? (t) => d3.interpolateRdBu(1 - t) : d3.interpolateBlues;
  return d3.scaleSequential([diverges ? -top : 0, top], ramp).nice().clamp(true);
}

function colourBar(colour, label, marginLeft) {
  const [low, high] = colour.domain(), steps = 64, step = (high - low) / steps;
  const length = Math.max(220, textWidth(label));
  return plot({
    width: marginLeft + length + 20, height: 56, marginLeft, marginRight: 20, marginTop: 8, marginBottom: 37,
    x: { domain: [low, high], ticks: 4, tickSize: 3, label: label || null, labelAnchor: "center", labelArrow: "none" },
    color: { type: "identity" },
    marks: [
      Plot.barX(d3.range(steps).map((i) => low + i * step), {
        x1: (x) => x, x2: (x) => x + step, fill: (x) => colour(x + step / 2), shapeRendering: "crispEdges",
      }),
      Plot.frame({ strokeWidth: 0.6 }),
    ],
  });
}
