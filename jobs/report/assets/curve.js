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

function pointAlong([a, b, c, d], t) {
  const along = (axis) => (1 - t) ** 3 * a[axis] + 3 * (1 - t) ** 2 * t * b[axis] + 3 * (1 - t) * t ** 2 * c[axis] + t ** 3 * d[axis];
  return { x: along("x"), y: along("y") };
}

// distanceToCurve takes the curve for a chain of short straight lines.
function distanceToCurve(curve, x, y) {
  const pieces = 20, points = d3.range(pieces + 1).map((i) => pointAlong(curve, i / pieces));
  return d3.min(d3.pairs(points), ([from, to]) => {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const share = Math.max(0, Math.min(1, ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy)));
    return Math.hypot(from.x + share * dx - x, from.y + share * dy - y);
  });
}
