// Fits a network's layout to a frame of a given width. Both ways of doing so return the frame's height.

const tile = 6; // pixels to a side of the squares in which room is reckoned

// scatterOver fills the frame with a crowd, whose marks may touch.
function scatterOver(marks, links, width) {
  const height = Math.min(620, Math.round(1.3 * width));
  layOut(marks, links, width / height);
  stretch(marks, width, height, 24);
  return height;
}

// settleApart gives every mark room for its name. Each in turn takes the free spot
// nearest to its place in the layout, and the frame is as tall as that needs.
function settleApart(marks, links, width) {
  const boxes = marks.map((mark) => ({
    mark, across: Math.ceil((Math.max(mark.labelWidth, 2 * mark.radius) + 6) / tile), down: Math.ceil((2 * mark.radius + 18) / tile),
  }));
  const needed = (d3.sum(boxes, (box) => box.across * box.down) * tile ** 2) / width;
  const height = Math.round(Math.max(marks.length > 8 ? 480 : 300, 1.7 * needed));
  layOut(marks, links, width / height);
  stretch(marks, width, height, Math.min(0.2 * width, marks.length > 8 ? 40 : 200));
  turnNamesAway(marks, links);

  const floor = new Floor(Math.floor(width / tile), Math.floor(height / tile));
  for (const { mark, across, down } of boxes) {
    const above = mark.radius + (mark.labelSide < 0 ? 16 : 2);
    const { column, row } = floor.take(Math.round(mark.x / tile - across / 2), Math.round((mark.y - above) / tile), across, down);
    [mark.x, mark.y] = [(column + across / 2) * tile, row * tile + above];
  }
  return Math.max(height, floor.rows.length * tile);
}

// turnNamesAway puts a name above its mark if most of its edges come from below, so that it hides no arrowhead.
function turnNamesAway(marks, links) {
  const pulls = new Map(marks.map((mark) => [mark, 0]));
  for (const { source, target } of links) {
    const downwards = Math.sin(Math.atan2(target.y - source.y, target.x - source.x));
    pulls.set(source, pulls.get(source) + downwards).set(target, pulls.get(target) - downwards);
  }
  for (const mark of marks) mark.labelSide = pulls.get(mark) > 0 ? -1 : 1;
}

function stretch(marks, width, height, margin) {
  const x = d3.scaleLinear(d3.extent(marks, (mark) => mark.x), [margin, width - margin]);
  const y = d3.scaleLinear(d3.extent(marks, (mark) => mark.y), [32, height - 32]);
  for (const mark of marks) [mark.x, mark.y] = [x(mark.x), y(mark.y)];
}

// A Floor knows which tiles of a frame are taken. It grows downwards when it is full.
class Floor {
  constructor(columns, rows) {
    this.columns = columns;
    this.rows = d3.range(rows).map(() => new Uint8Array(columns));
  }

  // take claims the free block of across × down tiles nearest to the one wanted, and returns its corner.
  take(wantedColumn, wantedRow, across, down) {
    across = Math.min(across, this.columns);
    let best = null, least = Infinity;
    for (let row = 0; row + down <= this.rows.length; row++) {
      for (let column = 0; column + across <= this.columns && (row - wantedRow) ** 2 < least; column++) {
        const distance = (column - wantedColumn) ** 2 + (row - wantedRow) ** 2;
        if (distance < least && this.isFree(column, row, across, down)) [best, least] = [{ column, row }, distance];
      }
    }
    if (!best) {
      this.rows.push(...d3.range(down).map(() => new Uint8Array(this.columns)));
      return this.take(wantedColumn, wantedRow, across, down);
    }
    for (const tiles of this.rows.slice(best.row, best.row + down)) tiles.fill(1, best.column, best.column + across);
    return best;
  }

  // isFree looks at a block's top, middle and bottom rows, since no block is thin enough to lie between them.
  isFree(column, row, across, down) {
    const top = this.rows[row], middle = this.rows[row + Math.floor(down / 2)], bottom = this.rows[row + down - 1];
    for (let c = column + across - 1; c >= column; c--) if (top[c] || middle[c] || bottom[c]) return false;
    return true;
  }
}
