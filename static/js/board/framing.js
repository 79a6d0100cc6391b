// Where the view goes by itself: on opening a map, on "look here", and always on a shared screen.
const THUMB_PX = 46;
const LARGEST_FITTED_CELL_PX = 110;
const RAIL_PX = 58; // What the GM's buttons take, above and on the left.
const ZOOM_STEP = 1.5;

// [left, top, right, bottom] of what the seat knows.
function knownBox(board) {
  const { map } = board.state;
  const { known, width, height } = board.shade;
  if (!known?.includes(255)) return [0, 0, map.width, map.height];
  const box = [width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    const row = known.subarray(y * width, (y + 1) * width);
    if (!row.includes(255)) continue;
    box.splice(0, 4, Math.min(box[0], row.indexOf(255)), Math.min(box[1], y), Math.max(box[2], row.lastIndexOf(255) + 1), y + 1);
  }
  return box.map((each, n) => each * (n % 2 ? map.height / height : map.width / width));
}

export function startFraming(board) {
  const { camera } = board;
  let framed; // The id of the map that the view was set for.
  let led = false; // A shared screen stays where the GM put it, while the party is in view.
  let fitted; // The view that fitting gave: while it is untouched, it follows the board's size.
  const view = () => [camera.x, camera.y, camera.scale].join();
  const isReady = () => board.state.map && camera.visible && board.shade?.map === board.state.map.id;

  function fit() {
    if (!isReady()) return;
    const [left, top, right, bottom] = knownBox(board);
    const largest = Math.max(LARGEST_FITTED_CELL_PX, board.readOnly ? camera.height / 8 : 0) / board.grid.cell;
    const rail = board.gm ? Math.min(RAIL_PX, camera.height / 6) : 0;
    const scale = Math.min(0.96 * Math.min((camera.width - rail) / (right - left), (camera.height - rail) / (bottom - top)), largest);
    camera.moveTo([(left + right - rail / scale) / 2, (top + bottom - rail / scale) / 2], scale);
    fitted = view();
  }

  function find(token = board.own ?? board.selected) {
    if (token) camera.moveTo(board.placeOf(token), Math.max(camera.scale, THUMB_PX / board.grid.cell));
    else fit();
  }

  // The page keeps the last "look here" on the board's place, since it may come before this code.
  function look() {
    const place = board.element.parentElement;
    const asked = JSON.parse(place?.dataset.look ?? "null");
    if (!asked || !isReady()) return;
    delete place.dataset.look;
    if (asked.map !== board.state.map.id) return;
    // A phone keeps cells that can be read, rather than all that a wide screen holds.
    const least = board.readOnly ? 0 : Math.min(THUMB_PX / 2 / board.grid.cell, (2 * camera.width) / asked.width);
    camera.moveTo([asked.x, asked.y], Math.max(camera.width / asked.width, least));
    board.painter.cut();
    board.emit("looked", [asked.x, asked.y]);
    led = true;
  }

  function frame() {
    if (!isReady()) return;
    const { id, width, height } = board.state.map;
    const own = !board.gm && board.own;
    // A player's view is set again when their token is first placed.
    const wanted = [id, width, height, Boolean(own)].join();
    if (framed !== wanted) {
      [framed, led] = [wanted, false];
      fit();
      if (own) camera.moveTo(board.placeOf(own), THUMB_PX / board.grid.cell);
      board.painter.cut();
    } else if (board.readOnly && !led) fit();
    look();
  }

  let places = {};
  board.on("tokens", () => {
    const moved = board.tokens.filter((token) => places[token.id] !== `${token.x},${token.y}`);
    places = Object.fromEntries(board.tokens.map((token) => [token.id, `${token.x},${token.y}`]));
    if (moved.some((token) => board.piece(token).in_party && !camera.shows([token.x, token.y]))) led = false;
    // One's token has been carried off by the GM.
    const own = !board.gm && board.own;
    if (moved.includes(own) && !camera.shows([own.x, own.y])) camera.moveTo([own.x, own.y]);
  });
  board.on("resize", () => {
    if (fitted === view()) fit();
    board.painter.cut();
  });
  for (const name of ["map", "tokens", "shade", "resize"]) board.on(name, frame);
  document.addEventListener("signal:look", ({ detail }) => {
    if (board.element.isConnected) board.element.parentElement.dataset.look = JSON.stringify(detail);
    look();
  });
  Object.assign(board, { fit, find });
  board.onButton("fit", fit);
  board.onButton("find", () => find());
  board.onButton("in", () => camera.zoom(ZOOM_STEP));
  board.onButton("out", () => camera.zoom(1 / ZOOM_STEP));
}
