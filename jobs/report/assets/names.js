// Finding names as people type them: in any case, and with or without hyphens.

const compareNames = new Intl.Collator("en", { numeric: true }).compare;

// loosePattern is a regular expression for a text's words and numbers, whatever stands between
// them, so that "miR21" finds "miR-21". Two numbers stay apart, so that "21-5p" misses "215p".
function loosePattern(text) {
  const parts = text.match(/\p{L}+|\d+/gu), gap = "[^\\p{L}\\d]";
  if (!parts) return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const isNumber = (part) => /^\d/.test(part);
  return parts.reduce((pattern, part, i) => pattern + gap + (isNumber(parts[i - 1]) && isNumber(part) ? "+" : "*") + part);
}

// containing returns a test of whether a name holds the text.
function containing(text) {
  const pattern = new RegExp(loosePattern(text), "iu");
  return (name) => pattern.test(name);
}

// findNamed returns the items that the text names best. "miR-21" names hsa-miR-21
// before hsa-miR-21-5p, and that before hsa-miR-210.
function findNamed(items, text) {
  const pattern = loosePattern(text), holds = containing(text);
  const matching = (source) => RegExp.prototype.test.bind(new RegExp(source, "iu"));
  const tests = [
    (name) => name === text,
    (name) => name.toLowerCase() === text.toLowerCase(),
    matching(`^([a-z]{3}-)?${pattern}$`), // with or without a species
    matching(`(?<![\\p{L}\\d])${pattern}(?![\\p{L}\\d])`),
  ];
  const candidates = items.filter((item) => holds(item.name));
  return tests.map((test) => candidates.filter((item) => test(item.name))).find((found) => found.length) ?? candidates;
}
