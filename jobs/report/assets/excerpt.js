// The parts of a network that are drawn. An excerpt is {nodes, edges, subjects}, with its nodes
// in order of importance. Unless it is crowded, it has few enough for every one to be named.

const mostNamedEdges = 300;
const mostParallelEdges = 4;
const mostCrowdedEdges = 2000;

// excerptOf holds the given nodes, the given edges and their ends.
function excerptOf(graph, nodes, edges, subjects = []) {
  const ends = edges.flatMap((edge) => [graph.nodes[graph.source[edge]], graph.nodes[graph.target[edge]]]);
  return { nodes: [...new Set([...subjects, ...nodes, ...ends])], edges: [...new Set(edges)], subjects };
}

// wholeExcerpt is the network as filtered, if it can be read at a glance.
function wholeExcerpt(graph, room) {
  const { openNodes, edgeCount } = graph;
  const isLegible = openNodes.length <= room && edgeCount <= Math.min(mostNamedEdges, 40 + 1.5 * openNodes.length);
  return isLegible ? excerptOf(graph, openNodes, graph.strongestEdges(edgeCount)) : null;
}

// crowdedExcerpt shows the shape of a large network, by its strongest edges.
function crowdedExcerpt(graph) {
  const excerpt = excerptOf(graph, [], graph.strongestEdges(mostCrowdedEdges));
  return { ...excerpt, nodes: d3.sort(excerpt.nodes, (node) => -graph.degrees[node.id]), crowded: true };
}

// leadingExcerpt lets the leaders take turns at adding their next strongest neighbour, and
// then joins each to the two leaders that it is most strongly tied to.
function leadingExcerpt(graph, leaders, room) {
  const nodes = new Set(leaders), chosen = [], lists = leaders.map((leader) => graph.bundlesOf(leader));
  for (let turn = 0; turn < room && chosen.length < 1.2 * room; turn++) {
    for (const list of lists.filter((list) => turn < list.length)) {
      if (nodes.size === room) break;
      const [neighbour] = list[turn];
      nodes.add(neighbour);
      chosen.push(list[turn]);
    }
  }
  const ties = lists.flatMap((list) => list.filter(([other]) => leaders.includes(other)).slice(0, 2));
  return excerptOf(graph, [...nodes], [...chosen, ...ties].flatMap(([, edges]) => edges.slice(0, mostParallelEdges)));
}

// neighbourhoodExcerpt holds the subjects and the first of their neighbours, which must come
// nearest first. It has the edges of the subjects to them, and the edge that led to each farther one.
function neighbourhoodExcerpt(graph, subjects, reached, neighbours, room) {
  const nodes = new Set(subjects);
  // Half the room is kept for farther steps, if there are any.
  const steps = d3.groups(neighbours, (node) => reached.get(node).distance).map(([, step]) => step);
  for (const [i, step] of steps.entries()) {
    const farther = d3.sum(steps.slice(i + 1), (later) => later.length), free = room - nodes.size;
    const attached = step.filter((node) => nodes.has(graph.across(reached.get(node).edge, node)));
    for (const node of attached.slice(0, Math.max(free - farther, Math.ceil(free / 2)))) nodes.add(node);
  }
  const direct = subjects.flatMap((subject) => graph.bundlesOf(subject).filter(([other]) => nodes.has(other)))
    .flatMap(([, edges]) => edges.slice(0, mostParallelEdges));
  const leading = [...nodes].slice(subjects.length).map((node) => reached.get(node).edge);
  return excerptOf(graph, [...nodes], [...leading, ...direct.slice(0, 2 * mostNamedEdges)], subjects);
}
