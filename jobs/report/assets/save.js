// Saving what the page shows: rows as CSV, and drawings as SVG, alone or all in one ZIP file.

function fileName(title, extension) {
  const name = title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "").slice(0, 80);
  return `${name || "report"}.${extension}`;
}

function download(name, type, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// saveCSV guards names as the TSV files do, so that a spreadsheet runs none as a
// formula. The byte-order mark tells Excel that the text is UTF-8.
function saveCSV(title, rows) {
  const field = (cell) => {
    if (typeof cell !== "string") return Number.isFinite(cell) ? String(cell) : formatNumber(cell).replace("−", "-");
    const formula = /^\s*[=+\-@]/.test(cell) && cell !== "+" && cell !== "-";
    return `"${formula ? "'" : ""}${cell.replaceAll('"', '""')}"`;
  };
  download(fileName(title, "csv"), "text/csv", ["\ufeff", rows.map((row) => row.map(field).join(",") + "\r\n").join("")]);
}

function svgText(svg) {
  const copy = svg.cloneNode(true);
  copy.removeAttribute("style"); // which only fits it to this page
  // XML allows no control characters, though a name may hold them.
  return '<?xml version="1.0" encoding="UTF-8"?>\n' + new XMLSerializer().serializeToString(copy).replace(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g, "\ufffd");
}

function saveDrawing({ title, svg }) {
  download(fileName(title, "svg"), "image/svg+xml", [svgText(svg)]);
}

function saveDrawings(drawings) {
  const files = drawings.map(({ title, svg }, i) => ({ name: fileName(`${i + 1} ${title}`, "svg"), text: svgText(svg) }));
  download("figures.zip", "application/zip", zip(files));
}

// zip returns the parts of an archive that stores its files uncompressed: each file
// after its header, then the directory, then the record that says where that is.
function zip(files) {
  const u16 = (n) => [n & 255, (n >>> 8) & 255], u32 = (n) => [...u16(n), ...u16(n >>> 16)];
  const [version, utf8Names, stored, midnight, firstDayOf1980] = [20, 0x800, 0, 0, 0x21];
  const encoder = new TextEncoder(), entries = [], directory = [];
  let offset = 0;
  for (const file of files) {
    const name = encoder.encode(file.name), content = encoder.encode(file.text);
    const about = [
      [version, utf8Names, stored, midnight, firstDayOf1980].map(u16), [crc32(content), content.length, content.length].map(u32), u16(name.length), u16(0),
    ].flat(2);
    const header = Uint8Array.from([...u32(0x04034b50), ...about, ...name]), noCommentOrAttributes = Array(10).fill(0);
    entries.push(header, content);
    directory.push(...u32(0x02014b50), ...u16(version), ...about, ...noCommentOrAttributes, ...u32(offset), ...name);
    offset += header.length + content.length;
  }
  const end = [u32(0x06054b50), [0, 0, files.length, files.length].map(u16), u32(directory.length), u32(offset), u16(0)].flat(2);
  return [...entries, Uint8Array.from(directory), Uint8Array.from(end)];
}

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
  }
  return ~crc;
}
