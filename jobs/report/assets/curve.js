// The line of an edge: a cubic Bézier curve, given by its four points.

// curveBetween bows sideways by some pixels, and stops short of its end. From a point to itself it is a loop.
function curveBetween(from, to, bow, short) {
  const [dx, dy] = [to.x - from.x, to.y - from.y], length = Math.hypot(dx, dy);
  const control = (share) => ({ x: from.x + share * dx - (bow * dy) / length, y: from.y + share * dy + (bow * dx) / length });
  const [first, second] = length ? [control(1 / 3), control(2 / 3)] : [-1, 1].map((side) => ({ x: from.x + 26 * side, y: from.y - 36 }));
  const back = Math.min(0.9, short / Math.hypot(second.x - to.x, second.y - to.y));
  return [from, first, second, { x: to.x + back * (second.x - to.x), y: to.y + back * (second.y - to.y) }];
}

// curvePath ends in an "arrow", a "tee" or nothing, of the given size.
function curvePath([from, first, second, to], end, size) {
  const heading = Math.atan2(to.y - second.y, to.x - second.x);
  const text = ({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`;
  const barb = (turn) => text({ x: to.x - size * Math.cos(heading + turn), y: to.y - size * Math.sin(heading + turn) });
  const head = (turn) => `M${barb(turn)}L${text(to)}L${barb(-turn)}`;
  return `M${text(from)}C${text(first)} ${text(second)} ${text(to)}${end === "arrow" ? head(0.45) : end === "tee" ? head(Math.PI / 2) : ""}`;
}

// curvePoints returns points along a curve, about two pixels apart.
function curvePoints([a, b, c, d]) {
  const along = (axis, t) => (1 - t) ** 3 * a[axis] + 3 * (1 - t) ** 2 * t * b[axis] + 3 * (1 - t) * t ** 2 * c[axis] + t ** 3 * d[axis];
  const steps = Math.min(500, Math.ceil(Math.hypot(d.x - a.x, d.y - a.y) / 2) + 20);
  return d3.range(steps + 1).map((i) => ({ x: along("x", i / steps), y: along("y", i / steps) }));
}
