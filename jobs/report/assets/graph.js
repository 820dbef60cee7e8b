// A whole network, and what can be asked of it. It may have millions of edges,
// so an edge is only the number of its row, and its facts are in typed arrays.

class Graph {
  constructor(network, sheet) {
    const column = (role) => sheet.columns[network.Edges[role]];
    const perEdge = (role, TypedArray, f) => column(role)?.map(TypedArray, f) ?? new TypedArray(sheet.rows);
    this.network = network;
    this.rows = sheet.rows;
    this.nodes = [];
    this.byName = new Map();
    for (const node of network.Nodes) this.nodeNamed(node.Name, node);
    this.source = perEdge("Source", Uint32Array, (name) => this.nodeNamed(name).id);
    this.target = perEdge("Target", Uint32Array, (name) => this.nodeNamed(name).id);
    const signedScores = network.Edges.Score === network.Edges.Sign;
    this.score = perEdge("Score", Float64Array, (score) => (score === null ? -Infinity : signedScores ? Math.abs(score) : score));
    this.sign = perEdge("Sign", Int8Array, (sign) => (sign === "+" ? 1 : sign === "-" ? -1 : Math.sign(sign)));
    this.directed = network.Rows
      ? new Uint8Array(sheet.rows).fill(network.Rows.Directed)
      : perEdge("Directed", Uint8Array, (directed) => directed === "TRUE");
    [this.groups, this.pmids] = [column("Groups"), column("PMIDs")];

    this.listEdges();
    this.repeats = new Uint8Array(sheet.rows);
    if (network.Rows && !network.Rows.Directed) this.markRepeats();
    const rowsToAnEdge = this.repeats.includes(1) ? 2 : 1;
    for (const [name, rows] of sheet.left) this.nodeNamed(name).lacking = Math.ceil(rows / rowsToAnEdge);
    this.filter(-Infinity, "");
    for (const node of this.nodes) node.degree = this.degrees[node.id] + node.lacking;
    this.held = this.edgeCount;
    this.total = network.Rows ? this.held + Math.round(d3.sum(this.nodes, (node) => node.lacking) / 2) : Math.max(this.held, network.Total);
  }

  nodeNamed(name, { Kind = "", Value = null, Group = "" } = {}) {
    if (!this.byName.has(name)) {
      const node = { id: this.nodes.length, name, kind: Kind, value: Value, group: Group, lacking: 0 };
      this.nodes.push(node);
      this.byName.set(name, node);
    }
    return this.byName.get(name);
  }

  // listEdges gives each node its edges and their other ends, as stretches of two long arrays.
  listEdges() {
    const { source, target, rows } = this, next = new Uint32Array(this.nodes.length);
    for (let edge = 0; edge < rows; edge++) {
      next[source[edge]]++;
      if (source[edge] !== target[edge]) next[target[edge]]++;
    }
    const edges = new Uint32Array(2 * rows), others = new Uint32Array(2 * rows);
    let start = 0;
    for (const node of this.nodes) {
      const end = start + next[node.id];
      Object.assign(node, { edges: edges.subarray(start, end), others: others.subarray(start, end) });
      [next[node.id], start] = [start, end];
    }
    const append = (id, edge, other) => {
      edges[next[id]] = edge;
      others[next[id]++] = other;
    };
    for (let edge = 0; edge < rows; edge++) {
      append(source[edge], edge, target[edge]);
      if (source[edge] !== target[edge]) append(target[edge], edge, source[edge]);
    }
  }

  // markRepeats finds the second row of each undirected edge that is listed both ways.
  markRepeats() {
    const lastMetBy = new Int32Array(this.nodes.length).fill(-1);
    for (const { id, edges, others } of this.nodes) {
      for (let i = 0; i < edges.length; i++) {
        if (others[i] >= id && lastMetBy[others[i]] === id) this.repeats[edges[i]] = 1;
        lastMetBy[others[i]] = id;
      }
    }
  }

  // filter leaves open only the edges of a least score and, unless it is "", of a group.
  filter(least, group) {
    const { source, target, score, repeats, nodes, rows } = this;
    const listed = group && this.groups?.map(Uint8Array, (groups) => splitGroups(groups).includes(group));
    const member = Uint8Array.from(nodes, (node) => !group || node.group === group);
    const open = new Uint8Array(rows), degrees = new Uint32Array(nodes.length);
    let edgeCount = 0;
    for (let edge = 0; edge < rows; edge++) {
      const from = source[edge], to = target[edge];
      if (repeats[edge] || score[edge] < least || !(member[from] || member[to] || listed?.[edge])) continue;
      open[edge] = 1;
      edgeCount++;
      degrees[from]++;
      if (from !== to) degrees[to]++;
    }
    const filtered = Boolean(group) || least > -Infinity;
    Object.assign(this, { open, degrees, edgeCount, filtered });
    this.openNodes = d3.sort(nodes.filter((node) => !filtered || degrees[node.id]), (node) => -degrees[node.id], (node) => -node.edges.length);
  }

  groupNames() {
    const names = new Set([...(this.groups?.values.flatMap(splitGroups) ?? []), ...this.nodes.map((node) => node.group)]);
    return d3.sort(names, compareNames).filter(Boolean);
  }

  // scoreSteps returns the scores in rising order, or an even sample of them if they are many.
  scoreSteps() {
    const sample = d3.range(0, this.rows, Math.ceil(this.rows / 5000)).map((edge) => this.score[edge]);
    return d3.sort(new Set(sample.filter(Number.isFinite)));
  }

  // describe returns all that is known of an edge.
  describe(edge) {
    return {
      source: this.nodes[this.source[edge]], target: this.nodes[this.target[edge]],
      score: this.score[edge] === -Infinity ? null : this.score[edge], Sign: this.sign[edge], Directed: this.directed[edge],
      groups: splitGroups(this.groups?.at(edge) ?? ""), pmids: splitPMIDs(this.pmids?.at(edge)),
    };
  }

  across(edge, node) {
    return this.nodes[this.source[edge] === node.id ? this.target[edge] : this.source[edge]];
  }

  strongestFirst(edges) {
    return Array.from(edges).sort((a, b) => this.score[b] - this.score[a] || a - b);
  }

  // edgesOf returns a node's open edges, strongest first.
  edgesOf(node) {
    return this.strongestFirst(node.edges.filter((edge) => this.open[edge]));
  }

  // bundlesOf returns a node's neighbours as [neighbour, the open edges between them], strongest first.
  bundlesOf(node) {
    const bundles = new Map();
    for (const edge of this.edgesOf(node)) {
      const other = this.across(edge, node);
      if (!bundles.has(other)) bundles.set(other, []);
      bundles.get(other).push(edge);
    }
    return [...bundles];
  }

  // strongestEdges returns the n strongest open edges. A sample finds a score that few more than n reach.
  strongestEdges(n) {
    const open = keepMarked(allRows(this.rows), this.open), stride = Math.ceil(open.length / (10 * n));
    const sample = this.strongestFirst(open.filter((_, i) => i % stride === 0));
    const least = this.score[sample[Math.min(n, sample.length) - 1]];
    return this.strongestFirst(open.filter((edge) => this.score[edge] >= least)).slice(0, n);
  }

  // spread searches breadth first from the subjects, for some steps or until it meets a goal.
  // It maps each node that it reaches to its distance, and to the strongest edge from a step before.
  spread(subjects, { steps = Infinity, goal = null, forwards = false }) {
    const { open, source, score, directed, nodes } = this;
    const distance = new Int32Array(nodes.length).fill(-1), via = new Int32Array(nodes.length).fill(-1);
    const queue = subjects.map((node) => node.id);
    for (const id of queue) distance[id] = 0;
    for (const id of queue) {
      const step = distance[id] + 1, { edges, others } = nodes[id];
      if (step > steps || (goal && distance[goal.id] >= 0 && step > distance[goal.id])) break;
      for (let i = 0; i < edges.length; i++) {
        const edge = edges[i], other = others[i], isNearer = distance[other] >= 0 && distance[other] < step;
        if (isNearer || !open[edge] || (forwards && directed[edge] && source[edge] !== id)) continue;
        if (distance[other] < 0) {
          [distance[other], via[other]] = [step, edge];
          queue.push(other);
        } else if (score[edge] > score[via[other]]) via[other] = edge;
      }
    }
    return new Map(queue.map((id) => [nodes[id], { distance: distance[id], edge: via[id] }]));
  }

  // shortestPath returns its steps as {node, edge}, each with the node that it leaves, or null.
  shortestPath(from, to, forwards) {
    const reached = this.spread([from], { goal: to, forwards }), steps = [];
    if (!reached.has(to)) return null;
    for (let node = to; node !== from; node = steps[0].node) {
      const { edge } = reached.get(node);
      steps.unshift({ node: this.across(edge, node), edge });
    }
    return steps;
  }

  // mayLack says whether the result may have edges of these nodes that the page does not hold.
  mayLack(nodes) {
    return this.total > this.held && (!this.network.Rows || nodes.some((node) => node.lacking));
  }
}

function splitGroups(joined) {
  return joined ? joined.split("\0") : [];
}
