// The questions that a reader can put to a network. Each answer comes from all
// of its open edges, and is {excerpt, panel}: what to draw, and what to say beside it.

const mostSubjects = 12;

class Answers {
  // pick(nodes) asks for their neighbourhood, and room() says how many nodes a drawing can name.
  constructor(graph, pick, room) {
    Object.assign(this, { graph, pick, room });
  }

  overview(crowded) {
    const { graph } = this, most = graph.degrees[graph.openNodes[0]?.id];
    const hubs = graph.openNodes.slice(0, 10).filter((node) => graph.degrees[node.id] > most / 20);
    const named = (graph.network.Leaders ?? []).map((name) => graph.byName.get(name)).filter((node) => graph.degrees[node?.id]);
    const leaders = named.length ? named : hubs;
    return {
      excerpt: wholeExcerpt(graph, this.room()) ?? (crowded ? crowdedExcerpt(graph) : this.leading(leaders)),
      panel: [el("h3", {}, named.length ? "Leading nodes" : "Most connected"), this.partial(graph.nodes), this.nodeList(leaders),
        note("Click a node for its neighbours, or an edge for its evidence.")],
    };
  }

  leading(leaders) {
    return leadingExcerpt(this.graph, leaders.slice(0, 10), Math.round(0.3 * this.room()));
  }

  // search takes a name, a part of one, or several names with commas between them.
  search(text, steps) {
    const { graph } = this, whole = findNamed(graph.nodes, text);
    const names = whole.length ? [text] : text.split(/[,;]/).map((name) => name.trim()).filter(Boolean);
    const found = whole.length ? [whole] : names.map((name) => findNamed(graph.nodes, name));
    const nodes = [...new Set(found.flat())], unknown = names.filter((_, i) => !found[i].length);
    const missed = unknown.length > 0 && note(`No node is named like “${unknown.join("” or “")}”.`);
    if (nodes.length && nodes.length <= Math.max(names.length, 3) && nodes.length <= mostSubjects) {
      const answer = this.neighbours(nodes, steps);
      return { ...answer, panel: answer.panel.toSpliced(1, 0, missed) };
    }
    const ranked = d3.sort(nodes, (node) => -graph.degrees[node.id]);
    return {
      excerpt: this.leading(ranked),
      panel: [el("h3", {}, `${count(nodes.length, "node")} found`), missed, !graph.network.Rows && this.partial(nodes), this.nodeList(ranked)],
    };
  }

  neighbours(subjects, steps) {
    const { graph } = this, reached = graph.spread(subjects, { steps });
    const ties = d3.rollup(subjects.flatMap((subject) => graph.bundlesOf(subject)), (bundles) => bundles.length, ([other]) => other);
    const neighbours = d3.sort([...reached.keys()].slice(subjects.length),
      (node) => reached.get(node).distance, (node) => -(ties.get(node) ?? 0), (node) => -graph.score[reached.get(node).edge]);
    const hops = [
      ...subjects.flatMap((node) => graph.edgesOf(node).map((edge) => ({ node, edge }))),
      ...neighbours.filter((node) => reached.get(node).distance > 1)
        .map((node) => ({ node: graph.across(reached.get(node).edge, node), edge: reached.get(node).edge })),
    ];
    const [{ name, kind, value }] = subjects, alone = subjects.length === 1;
    const shared = neighbours.filter((node) => ties.get(node) === subjects.length).length;
    const passed = [...reached.keys()].filter((node) => reached.get(node).distance < steps);
    return {
      excerpt: neighbourhoodExcerpt(graph, subjects, reached, neighbours, this.room()),
      panel: [
        el("h3", {}, alone ? name : `${count(subjects.length, "node")} found`),
        facts(alone && kind, alone && value !== null && `${graph.network.ValueLabel} ${formatNumber(value)}`,
          count(neighbours.length, "neighbour") + (steps > 1 ? ` within ${steps} steps` : ""), !alone && `${shared} shared by all`),
        this.partial(passed), !alone && this.nodeList(subjects),
        el("p", { className: "actions" }, el("a", { href: linkTo(subjects, steps) }, "Link to this view"),
          button("Download CSV", "", () => this.saveEdges(`${name} neighbours`, hops, passed))),
        longList(hops, (hop) => this.hop(hop, !alone || steps > 1)),
      ],
    };
  }

  path(names, forwards) {
    const { graph } = this, heading = el("h3", {}, "Shortest path");
    const found = names.map((name) => (name ? findNamed(graph.nodes, name) : [])), unclear = found.findIndex((nodes) => nodes.length !== 1);
    if (unclear >= 0) {
      const [name, nodes] = [names[unclear], found[unclear]], examples = nodes.slice(0, 5).map((node) => node.name).join(", ");
      return { panel: [heading, note(name ? `“${name}” names ${count(nodes.length, "node")}${examples && `, such as ${examples}`}.` : "Name both ends.")] };
    }
    const [from, to] = found.flat(), hops = graph.shortestPath(from, to, forwards);
    return {
      excerpt: excerptOf(graph, [], (hops ?? []).map((hop) => hop.edge), [from, to]),
      panel: [heading, note(hops ? count(hops.length, "step") : `No path joins them${graph.filtered ? " along the edges that pass the filters" : ""}.`),
        (!hops || hops.length > 1) && this.partial(graph.nodes),
        hops && el("ol", {}, el("li", {}, this.nodeButton(from)), hops.map((hop) => this.hop(hop)))],
    };
  }

  evidence(edge) {
    const { source } = this.graph.describe(edge);
    return [el("h3", {}, source.name), el("ul", {}, this.hop({ node: source, edge }))];
  }

  // partial warns that an answer may be short, if it rests on nodes of which the page lacks edges.
  partial(nodes) {
    const { held, total, network } = this.graph;
    const own = nodes.length === 1 && nodes[0].lacking ? ` This node has ${count(nodes[0].lacking, "weaker edge")} in ${network.Rows.Table}.` : "";
    return this.graph.mayLack(nodes) &&
      el("p", { className: "partial" }, `This answer is partial: the page holds the strongest ${comma(held)} of ${count(total, "edge")}.${own}`);
  }

  nodeButton(node) {
    return button(node.name, "link", () => this.pick([node]));
  }

  nodeList(nodes) {
    return longList(nodes, (node) => el("li", {}, this.nodeButton(node), " ", el("small", {}, `(${count(this.graph.degrees[node.id], "edge")})`)));
  }

  // hop describes an edge as seen from one of its ends.
  hop({ node, edge }, namesBothEnds = false) {
    const { source, score, Sign, Directed, groups, pmids } = this.graph.describe(edge);
    const relation = Directed ? (source === node ? "to " : "from ") : namesBothEnds ? "with " : "";
    return el("li", {}, namesBothEnds && `${node.name} `, relation, this.nodeButton(this.graph.across(edge, node)),
      facts(score !== null && `${this.graph.network.ScoreLabel} ${formatNumber(score)}`, Sign && (Sign > 0 ? "positive" : "negative"), groups.join(", ")),
      pmids.length > 0 && note("PMID ", pubMedLinks(pmids)));
  }

  saveEdges(title, hops, passed) {
    const rows = [...new Set(hops.map((hop) => hop.edge))].map((edge) => {
      const { source, target, score, Sign, groups, pmids } = this.graph.describe(edge);
      return [source.name, target.name, score, Sign, groups.join(";"), pmids.join(";")];
    });
    saveCSV(this.graph.mayLack(passed) ? `${title} partial` : title, [["source", "target", "score", "sign", "groups", "pmids"], ...rows]);
  }
}

function facts(...items) {
  return note(items.filter(Boolean).join(" · "));
}

// longList shows the first items, and more on request.
function longList(items, show) {
  const list = el("ul"), more = button("", "more", () => extend(500));
  function extend(n) {
    list.append(...items.slice(list.children.length, list.children.length + n).map(show));
    more.textContent = `Show more (${comma(items.length - list.children.length)} left)`;
    more.hidden = list.children.length === items.length;
  }
  extend(60);
  return el("div", {}, list, more);
}

function linkTo(nodes, steps) {
  return "#" + new URLSearchParams([...nodes.map((node) => ["node", node.name]), ...(steps > 1 ? [["steps", steps]] : [])]);
}
