// Lays a network out by forces: d3's Barnes–Hut simulation places each connected
// component, and the components are then packed. The result is the same every time.

function pairKey({ source, target }) {
  return `${Math.min(source.node.id, target.node.id)} ${Math.max(source.node.id, target.node.id)}`;
}

// layOut gives each mark an x and a y, in a frame of about the given aspect.
function layOut(marks, links, aspect) {
  const spacing = 80, parents = new Map();
  const rootOf = (mark) => (parents.has(mark) ? parents.set(mark, rootOf(parents.get(mark))).get(mark) : mark);
  for (const { source, target } of links) if (rootOf(source) !== rootOf(target)) parents.set(rootOf(source), rootOf(target));

  const pairs = d3.rollup(links, ([{ source, target }]) => ({ source, target }), pairKey).values();
  const springs = d3.group(pairs, (pair) => rootOf(pair.source));
  pack(d3.groups(marks, rootOf).map(([root, members]) => {
    relax(members, springs.get(root) ?? [], spacing);
    const [[left, right], [top, bottom]] = [d3.extent(members, (p) => p.x), d3.extent(members, (p) => p.y)];
    return { members, left, top, width: right - left + spacing, height: bottom - top + 0.7 * spacing };
  }), aspect);
}

function relax(nodes, links, spacing) {
  if (nodes.length > 12) unfold(nodes, links, spacing);
  const ticks = nodes.length <= 3 ? 15 : Math.round(Math.max(30, Math.min(120, 4000 / nodes.length)));
  const degrees = d3.rollup(links.flatMap((link) => [link.source, link.target]), (ends) => ends.length, (end) => end);
  const repulsion = (node) => (spacing ** 2 / 20) * (degrees.get(node) ?? 1) ** 0.6; // hubs push harder, which opens dense clusters
  const simulation = d3.forceSimulation(nodes).stop().alphaDecay(1 - 0.01 ** (1 / ticks)).velocityDecay(0.3)
    .force("link", d3.forceLink(links).distance(spacing))
    .force("charge", d3.forceManyBody().strength((node) => -repulsion(node)).theta(1.5))
    .force("x", d3.forceX().strength(0.05))
    .force("y", d3.forceY().strength(0.09));
  simulation.tick(ticks);
}

// unfold starts the nodes near their places, so that few ticks are needed: each
// axis is the difference of a node's hops to two far-apart nodes.
function unfold(nodes, links, spacing) {
  const neighbours = new Map(nodes.map((node) => [node, []]));
  for (const { source, target } of links) {
    neighbours.get(source).push(target);
    neighbours.get(target).push(source);
  }
  const hopsFrom = (start) => {
    const hops = new Map([[start, 0]]);
    for (const [node, n] of hops) for (const next of neighbours.get(node)) if (!hops.has(next)) hops.set(next, n + 1);
    return hops;
  };
  const farthestFrom = (...others) => hopsFrom(d3.greatest(nodes, (node) => d3.min(others, (hops) => hops.get(node))));
  const west = farthestFrom(hopsFrom(nodes[0])), east = farthestFrom(west);
  const north = farthestFrom(west, east), south = farthestFrom(west, east, north);
  const radius = 0.5 * spacing * Math.sqrt(nodes.length), random = d3.randomLcg(1);
  for (const [axis, from, to] of [["x", west, east], ["y", north, south]]) {
    const along = (node) => from.get(node) - to.get(node);
    const scale = d3.scaleLinear(d3.extent(nodes, along), [-radius, radius]);
    for (const node of nodes) node[axis] = scale(along(node) + random() - 0.5) + random() * spacing;
  }
}

// pack drops each component, the largest first, into the highest gap of a frame of about the given aspect.
function pack(components, aspect) {
  const area = d3.sum(components, (c) => c.width * c.height), columns = 200;
  const unit = Math.max(Math.sqrt(1.1 * area * aspect), d3.max(components, (c) => c.width)) / columns;
  const filled = new Float64Array(columns);
  for (const c of d3.sort(components, (c) => -c.height)) {
    const span = Math.min(columns, Math.ceil(c.width / unit));
    let column = 0, top = Infinity;
    for (let at = 0; at + span <= columns; at++) {
      const depth = filled[at] < top ? d3.max(filled.subarray(at, at + span)) : Infinity;
      if (depth < top) [column, top] = [at, depth];
    }
    filled.fill(top + c.height, column, column + span);
    for (const p of c.members) [p.x, p.y] = [p.x - c.left + column * unit, p.y - c.top + top];
  }
}
