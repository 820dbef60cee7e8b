// Tables that search, sort, page and download as CSV, over every row that the page holds.

const printedWidth = 620; // pixels for a table's columns on A4 or Letter paper, beside the rows' numbers

class TableView {
  constructor(parent, table, sheet) {
    Object.assign(this, { table, sheet, order: { rows: allRows(sheet.rows) }, first: 0, printing: false });
    this.names = (table.Columns ?? []).slice(0, sheet.columns.length);
    this.pageRows = sheet.rows <= 24 ? 24 : 12;
    this.query = el("input", { type: "search", placeholder: "Search", ariaLabel: `Search ${table.Name}`, oninput: () => this.filter() });
    this.grid = el("div", { className: "scroll" });
    this.position = note();
    this.previous = button("Previous", "previous", () => this.turnTo(this.first - this.pageRows));
    this.next = button("Next", "next", () => this.turnTo(this.first + this.pageRows));
    parent.append(el("div", { className: "card table" },
      el("div", { className: "bar" }, el("h3", {}, table.Name), this.query, button("Download CSV", "save", () => this.save())),
      note(table.Caption), this.grid, el("div", { className: "bar" }, this.position, this.previous, this.next), this.glossary()));
    this.filter();
    onPrinting((printing) => {
      this.printing = printing;
      this.turnTo(this.first);
    });
  }

  meaning(name) {
    return Object.hasOwn(this.table.Meanings ?? {}, name) ? this.table.Meanings[name] : "";
  }

  glossary() {
    const explained = this.names.filter((name) => this.meaning(name));
    return explained.length > 0 && el("dl", { className: "note" }, explained.flatMap((name) => [el("dt", {}, name), el("dd", {}, this.meaning(name))]));
  }

  // filter keeps the rows in which each word of the search is part of a name, or equals a number.
  filter() {
    const { rows, columns } = this.sheet, words = this.query.value.split(/\s+/).filter(Boolean);
    let kept = this.order.rows;
    for (const word of words) {
      const found = new Uint8Array(rows), holds = containing(word), number = word === "NA" ? null : Number(word);
      for (const column of columns) {
        if (column.holdsNames) column.mark(found, holds);
        else if (!Number.isNaN(number)) column.mark(found, (value) => value === number);
      }
      kept = keepMarked(kept, found);
    }
    this.rows = kept;
    this.turnTo(0);
  }

  sortBy(c) {
    const direction = this.order.column === c ? -this.order.direction : 1, column = this.sheet.columns[c];
    const ranks = column.holdsNames && new Map(column.values.toSorted(compareNames).map((name, rank) => [name, rank]));
    const last = Number.MAX_VALUE; // NA comes last in either direction, even after Inf
    const keys = column.map(Float64Array, (value) =>
      (value === null ? Infinity : Math.min(last, direction * (ranks ? ranks.get(value) : value))));
    const rows = Array.from(keys.keys()).sort((a, b) => keys[a] - keys[b] || a - b);
    this.order = { column: c, direction, rows: Uint32Array.from(rows) };
    this.filter();
    this.grid.querySelectorAll("th button")[c].focus({ preventScroll: true });
  }

  turnTo(first) {
    const { rows, pageRows } = this, shown = Array.from(rows.subarray(first, first + pageRows)), { scrollLeft } = this.grid;
    const blocks = this.printing ? this.printedBlocks(shown) : [d3.range(this.names.length)];
    this.first = first;
    const isSplit = blocks.length > 1;
    this.grid.replaceChildren(...blocks.map((block) => el("table", {},
      el("thead", {}, el("tr", {}, isSplit && el("th", {}, "Row"), block.map((c) => this.header(c)))),
      el("tbody", {}, shown.map((row) => el("tr", {}, isSplit && el("td", {}, comma(row + 1)), block.map((c) => this.cell(row, c))))))));
    this.grid.scrollLeft = scrollLeft;
    this.position.textContent = `${shown.length < rows.length ? `${comma(first + 1)}–${comma(first + shown.length)} of ` : ""}${count(rows.length, "row")}.${this.limits()}`;
    this.previous.disabled = first === 0;
    this.next.disabled = first + pageRows >= rows.length;
    this.previous.hidden = this.next.hidden = rows.length <= pageRows;
  }

  // limits says what the page lacks of a very large table.
  limits() {
    const { Name, Total, Columns } = this.table, lacked = (Columns ?? []).slice(this.names.length);
    return (this.sheet.rows < Total ? ` This answer is partial: the page holds ${comma(this.sheet.rows)} of the ${count(Total, "row")} of ${Name}.` : "") +
      (lacked.length ? ` The columns are partial: only ${Name} has ${lacked.join(", ")}.` : "");
  }

  header(c) {
    const name = this.names[c], ariaSort = this.order.column !== c ? null : this.order.direction > 0 ? "ascending" : "descending";
    return el("th", { className: this.sheet.columns[c].holdsNames ? "" : "number", title: this.meaning(name), ariaSort }, button(name, "", () => this.sortBy(c)));
  }

  cell(row, c) {
    const value = this.sheet.columns[c].at(row);
    if (/^pmids?$/i.test(this.names[c])) return el("td", {}, pubMedLinks(splitPMIDs(value)));
    if (typeof value !== "string") return el("td", { className: "number" }, formatNumber(value));
    return el("td", value.length > 100 ? { title: value } : {}, shorten(value, 100));
  }

  // printedBlocks splits the columns into tables that each fit the paper, and each start with the first column.
  printedBlocks(rows) {
    const widths = this.names.map((name, c) =>
      14 + Math.min(240, d3.max([name + "m", ...rows.map((row) => this.cell(row, c).textContent)], (text) => textWidth(text, 10))));
    const blocks = [[0]];
    for (let c = 1; c < widths.length; c++) {
      if (d3.sum(blocks.at(-1), (other) => widths[other]) + widths[c] > printedWidth) blocks.push([0]);
      blocks.at(-1).push(c);
    }
    return blocks;
  }

  save() {
    const { Name, Total, Columns } = this.table, { columns, rows: held } = this.sheet;
    const share = this.rows.length < Total ? `-${this.rows.length}-of-${Total}-rows` : "";
    const partial = held < Total || columns.length < Columns.length ? "-partial" : "";
    const rows = Array.from(this.rows, (row) => columns.map((column) => column.at(row)));
    saveCSV(Name.replace(/\.tsv$/, "") + share + partial, [this.names].concat(rows));
  }
}
