// Small tools that every part of the page uses. Users' text only ever enters
// the page as text nodes, through el() and d3's text().

function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

function button(label, className, onclick) {
  return el("button", { type: "button", className, onclick }, label);
}

function note(...children) {
  return el("p", { className: "note" }, ...children);
}

const comma = d3.format(",d");

function count(n, noun) {
  return `${comma(n)} ${noun}${n === 1 ? "" : "s"}`;
}

// formatNumber keeps four significant digits, or all of a number's whole part.
function formatNumber(x) {
  if (x === null) return "NA";
  if (!Number.isFinite(x)) return x > 0 ? "Inf" : "−Inf";
  const size = Math.abs(x);
  if (size > 0.999 && size < 1) return d3.format(".7~r")(x); // top scores would all round to 1
  const whole = Number.isInteger(x) || size >= 1e4;
  return d3.format(size >= 1e15 || (size > 0 && size < 1e-3) ? ".2e" : whole ? "d" : ".4r")(x);
}

// pubMedLinks links the first few ids, and then all of them as one search.
function pubMedLinks(ids) {
  const shown = 4;
  const link = (path, text) =>
    el("a", { href: "https://pubmed.ncbi.nlm.nih.gov/" + path, target: "_blank", rel: "noopener" }, text);
  const valid = (id) => /^\d+$/.test(id);
  const links = ids.slice(0, shown).map((id) => (valid(id) ? link(id + "/", id) : id));
  if (ids.length > shown) {
    const searched = ids.filter(valid).slice(0, 200);
    links.push(link("?term=" + searched.join(","), `${ids.length - shown} more`));
  }
  return links.flatMap((item, i) => (i ? [", ", item] : [item]));
}

function splitPMIDs(cell) {
  return String(cell ?? "").split(/[\s,;|]+/).filter((id) => id && id !== "NA");
}

// copyText selects the text too, so that Ctrl+C works where the page may not use the clipboard.
function copyText(element) {
  getSelection().selectAllChildren(element);
  document.execCommand("copy");
}

// onPrinting calls back with true before the page is printed, and with false after.
function onPrinting(callback) {
  addEventListener("beforeprint", () => callback(true));
  addEventListener("afterprint", () => callback(false));
  matchMedia("print").addEventListener("change", ({ matches }) => callback(matches));
}

// onNewWidth calls back once the window has settled at another width.
function onNewWidth(callback) {
  let width = innerWidth, settling;
  addEventListener("resize", () => {
    clearTimeout(settling);
    settling = setTimeout(() => {
      if (innerWidth !== width) callback();
      width = innerWidth;
    }, 100);
  });
}
