// Cells, as in rules/board/grids.py. The server has the last word on where a token lands.
const ROW = Math.sqrt(3) / 2; // Between two rows of hexagons, in cells.

function nearestHexagon([x, y]) {
  const rows = [Math.floor(y / ROW), Math.floor(y / ROW) + 1];
  const [a, b] = rows.map((row) => [Math.round(x - row / 2) + row / 2, row * ROW]);
  return Math.hypot(a[0] - x, a[1] - y) <= Math.hypot(b[0] - x, b[1] - y) ? a : b;
}

function hexagonCorner([x, y], number) {
  const angle = (Math.PI / 3) * (number + 0.5);
  return [x + Math.cos(angle) / (2 * ROW), y + Math.sin(angle) / (2 * ROW)];
}

// Each works in cells from the grid's origin. Hexagons in columns are those in rows, transposed.
const SQUARES = {
  snap: (point, size) => point.map((each) => (size % 2 ? Math.floor(each) + 0.5 : Math.round(each))),
  corner: (point) => point.map(Math.round),
  steps: (dx, dy) => Math.max(Math.abs(dx), Math.abs(dy)),
  *lines([left, top], [right, bottom]) {
    for (let x = Math.ceil(left); x <= right; x++) yield [[x, top], [x, bottom]];
    for (let y = Math.ceil(top); y <= bottom; y++) yield [[left, y], [right, y]];
  },
};
const HEXAGONS = {
  snap: nearestHexagon,
  corner(point) {
    const centre = nearestHexagon(point);
    return hexagonCorner(centre, Math.floor(Math.atan2(point[1] - centre[1], point[0] - centre[0]) / (Math.PI / 3)));
  },
  steps: (dx, dy) => Math.max(Math.abs(dy / ROW), Math.abs(dx) + Math.abs(dy / ROW) / 2),
  *lines([left, top], [right, bottom]) {
    for (let row = Math.floor(top / ROW); row <= bottom / ROW + 1; row++) {
      for (let x = Math.floor(left) - Math.abs(row % 2) / 2; x <= right + 1; x++) {
        yield [2, 3, 4, 5].map((number) => hexagonCorner([x, row * ROW], number));
      }
    }
  },
};
const FREE = { snap: (point) => point, corner: (point) => point, steps: Math.hypot, lines: () => [] };

export function gridOf({ grid: kind, cell, offset, metres }) {
  const shape = { square: SQUARES, none: FREE }[kind] ?? HEXAGONS;
  const turned = ([x, y]) => (kind === "hex_columns" ? [y, x] : [x, y]);
  const toCells = (point) => turned(point.map((each, axis) => (each - offset[axis]) / cell));
  const toUnits = (point) => turned(point).map((each, axis) => each * cell + offset[axis]);
  return {
    kind,
    cell,
    // How far an arrow key goes along each axis.
    stride: turned([cell, shape === HEXAGONS ? cell * ROW : cell]),
    snap: (point, size = 1) => toUnits(shape.snap(toCells(point), size)),
    corner: (point) => toUnits(shape.corner(toCells(point))),
    distance: (a, b) => shape.steps(...turned([(b[0] - a[0]) / cell, (b[1] - a[1]) / cell])) * metres,
    units: (length) => (length / metres) * cell,
    lines: (from, to) => [...shape.lines(toCells(from), toCells(to))].map((line) => line.map(toUnits)),
  };
}
