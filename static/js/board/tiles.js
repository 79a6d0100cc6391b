// The picture, in tiles of the level that fits the zoom. A coarser one stands in until each arrives.
const TILE_PX = 512;
const MOST_KEPT = 40; // A megabyte each. Those in view are kept whatever their number.
const MOST_FETCHED = 4;
const RETRY_MS = 3000;

export function startTiles(board) {
  const tiles = new Map(); // From the least recently drawn.
  const wanted = new Map(); // By canvas.
  let picture;
  let fetching = 0;

  const sizeAt = (level) => [picture.width, picture.height].map((side) => Math.ceil(side / 2 ** level));

  function tileAt(level, column, row) {
    const address = `board/tile/${picture.id}/${level}/${column}/${row}`;
    const [width, height] = sizeAt(level);
    // As shares of the whole picture.
    const box = [column / width, row / height, (column + 1) / width, (row + 1) / height];
    const tile = tiles.get(address) ?? { address, level, column, row, box: box.map((each) => Math.min(each * TILE_PX, 1)) };
    tiles.delete(address);
    tiles.set(address, tile);
    return tile;
  }

  // The server blacks out what is not known, so a tile changes with its part of that mask.
  function versionOf(tile) {
    const { known, width, height } = board.shade;
    if (!known) return "whole";
    if (tile.mask === known) return tile.version;
    const [left, top, right, bottom] = tile.box.map((share, n) => Math.round(share * (n % 2 ? height : width)));
    let sum = 0;
    for (let y = Math.max(top - 2, 0); y < Math.min(bottom + 2, height); y++) {
      for (let x = Math.max(left - 2, 0); x < Math.min(right + 2, width); x++) {
        const n = y * width + x;
        if (known[n]) sum = (Math.imul(sum, 31) + n * 256 + known[n]) | 0;
      }
    }
    return Object.assign(tile, { mask: known, version: sum }).version;
  }

  async function load(tile, version) {
    tile.busy = true;
    fetching++;
    try {
      const response = version ? await fetch(tile.address, { signal: AbortSignal.timeout(30000) }) : null;
      if (response && !response.ok) throw new Error(response.statusText);
      const bitmap = response?.status === 200 ? await createImageBitmap(await response.blob()) : null;
      tile.bitmap?.close();
      Object.assign(tile, { bitmap, loaded: version, busy: false });
      if (tiles.get(tile.address) !== tile) bitmap?.close();
      board.painter.redrawGround();
    } catch {
      setTimeout(() => {
        tile.busy = false;
        fetchWanted();
      }, RETRY_MS);
    }
    fetching--;
    fetchWanted();
  }

  function fetchWanted() {
    if (board.shade?.map !== board.state.map?.id) return;
    const needed = new Set([...wanted.values()].flat());
    for (const tile of needed) {
      if (fetching < MOST_FETCHED && !tile.busy && tile.loaded !== versionOf(tile)) load(tile, versionOf(tile));
    }
    for (const tile of tiles.values()) {
      if (tiles.size > MOST_KEPT && !needed.has(tile)) forget(tile);
    }
  }

  function forget(tile) {
    tile.bitmap?.close();
    tiles.delete(tile.address);
  }

  function paint(context, tile, toPixels) {
    let source = tile;
    while (source.loaded === undefined && source.level < picture.levels - 1) {
      source = tileAt(source.level + 1, source.column >> 1, source.row >> 1);
    }
    if (!source.bitmap) return;
    const size = sizeAt(source.level);
    const [x, y, right, bottom] = tile.box.map((share, n) => (share - source.box[n % 2]) * size[n % 2]);
    const [x1, y1, x2, y2] = tile.box.map(toPixels);
    context.drawImage(source.bitmap, x, y, right - x, bottom - y, x1, y1, x2 - x1, y2 - y1);
  }

  board.on("map", (map) => {
    if (map?.picture?.id === picture?.id) return;
    tiles.forEach(forget);
    wanted.clear();
    picture = map?.picture;
  });

  board.addLayer(0, (context, sheet) => {
    if (!picture) return;
    const { area, density } = sheet;
    const sides = [board.state.map.width, board.state.map.height];
    const fitting = Math.floor(Math.log2(picture.width / (sides[0] * density)) + 0.4);
    const level = Math.min(Math.max(fitting, 0), picture.levels - 1);
    const [columns, rows] = sizeAt(level).map((size, axis) => {
      const index = (at) => Math.floor(Math.min(Math.max((at / sides[axis]) * size, 0), size - 1) / TILE_PX);
      const first = index(area[axis]);
      return Array.from({ length: index(area[axis] + area[axis + 2]) - first + 1 }, (_, n) => first + n);
    });
    const inView = rows.flatMap((row) => columns.map((column) => tileAt(level, column, row)));
    // On whole pixels, or seams would show.
    context.resetTransform();
    const toPixels = (share, n) => Math.round((share * sides[n % 2] - area[n % 2]) * density);
    for (const tile of inView) paint(context, tile, toPixels);
    const coarsest = tileAt(picture.levels - 1, 0, 0);
    wanted.set(sheet, inView.some((tile) => tile.loaded === undefined) ? [coarsest, ...inView] : inView);
    fetchWanted();
  });
}
