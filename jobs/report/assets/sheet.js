// The rows of tables and networks, which the page holds as compressed columns.

// A Column lists values and, if they repeat, each row's code: its value's place in the list.
// A value is a string in a column of names, and otherwise a number or null for NA.
class Column {
  constructor(values, codes, holdsNames) {
    Object.assign(this, { values, codes, holdsNames });
  }

  at(row) {
    return this.values[this.codes ? this.codes[row] : row];
  }

  // map returns f of each row's value as a typed array, and calls f once for each listed value.
  map(TypedArray, f) {
    const { values, codes } = this, results = new TypedArray(values.length);
    for (let i = 0; i < values.length; i++) results[i] = f(values[i]);
    if (!codes) return results;
    const byRow = new TypedArray(codes.length);
    for (let row = 0; row < codes.length; row++) byRow[row] = results[codes[row]];
    return byRow;
  }

  // mark sets the flag of each row whose value passes a test.
  mark(flags, test) {
    const { values, codes } = this, passes = codes ? new Uint8Array(values.length) : flags;
    for (let i = 0; i < values.length; i++) if (test(values[i])) passes[i] = 1;
    if (codes && passes.includes(1)) for (let row = 0; row < codes.length; row++) flags[row] |= passes[codes[row]];
  }
}

async function unpackSheet({ Rows, Columns, Left }) {
  return { rows: Rows, columns: await Promise.all(Columns.map(unpackColumn)), left: new Map(Object.entries(Left)) };
}

async function unpackColumn({ Values, Codes, Names }) {
  const [values, planes] = await Promise.all([inflate(Values).json(), Codes && inflate(Codes).arrayBuffer()]);
  return new Column(values, planes && joinPlanes(new Uint8Array(planes)), Names);
}

// joinPlanes pairs the low bytes, which come first, with the high ones.
function joinPlanes(planes) {
  const codes = new Uint16Array(planes.length / 2);
  for (let row = 0; row < codes.length; row++) codes[row] = planes[row] + 256 * planes[codes.length + row];
  return codes;
}

function inflate(base64) {
  const stream = new DecompressionStream("gzip"), writer = stream.writable.getWriter();
  writer.write(decodeBase64(base64));
  writer.close();
  return new Response(stream.readable);
}

function decodeBase64(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

function allRows(n) {
  const rows = new Uint32Array(n);
  for (let row = 0; row < n; row++) rows[row] = row;
  return rows;
}

// keepMarked returns the rows whose flag is set, in their given order.
function keepMarked(rows, flags) {
  const kept = new Uint32Array(rows.length);
  let n = 0;
  for (let i = 0; i < rows.length; i++) if (flags[rows[i]]) kept[n++] = rows[i];
  return kept.subarray(0, n);
}
