// No card covers what it is about: the view slides, or zooms out, until that is clear of the cards
// at the foot of the board. It goes back once they close, unless the user has moved it since.
const CLEAR_PX = 20; // With room for a name.
const SIDE_PX = 56; // The buttons of the view.

const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export function startClearing(board) {
  const { camera } = board;
  const foot = board.element.querySelector(".board-foot");
  const status = board.part("status"); // It hangs under whatever floats at the top.
  const sources = [() => board.tool.subjects?.()];
  let asked, handled, slid;
  const view = () => [camera.x, camera.y, camera.scale];

  function boxOf(element) {
    const [{ left, top, right, bottom }, origin] = [element, board.surface].map((each) => each.getBoundingClientRect());
    return { left: left - origin.left, top: top - origin.top, right: right - origin.left, bottom: bottom - origin.top };
  }
  function around({ at, size = 1 }) {
    const [[x, y], reach] = [camera.toScreen(at), (size * board.grid.cell * camera.scale) / 2 + CLEAR_PX];
    return { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach };
  }
  function span(subjects) {
    const boxes = subjects.map(around);
    const edge = (pick, name) => pick(...boxes.map((box) => box[name]));
    return { left: edge(Math.min, "left"), top: edge(Math.min, "top"), right: edge(Math.max, "right"), bottom: edge(Math.max, "bottom") };
  }

  function bringInto(free, subjects) {
    const share = (box, from, to) => Math.max(free[to] - free[from] - 2 * CLEAR_PX, CLEAR_PX) / (box[to] - box[from] - 2 * CLEAR_PX);
    const factor = Math.min(share(span(subjects), "left", "right"), share(span(subjects), "top", "bottom"));
    if (factor < 1) camera.zoom(factor);
    const box = span(subjects);
    const shift = (from, to) => Math.min(Math.max(free[from] - box[from], 0), free[to] - box[to]);
    camera.pan(shift("left", "right"), shift("top", "bottom"));
  }

  function goBack() {
    const isUntouched = slid?.map === board.state.map?.id && String(slid?.to) === String(view());
    camera.covered = 0;
    if (isUntouched) camera.moveTo(slid.from, slid.from[2]);
    status.classList.remove("aside");
    handled = slid = null;
  }

  function uncover() {
    asked = null;
    if (board.pressed || !camera.visible || !board.state.map) return;
    const subjects = sources.flatMap((source) => source() || []);
    if (!subjects.length) return goBack();
    const cards = [...foot.querySelectorAll(":scope > *, .board-options > *")].filter((each) => each.offsetHeight).map(boxOf);
    // Once for each change, so that a user may still slide it under the card.
    const now = JSON.stringify([subjects, cards]);
    const top = Math.min(camera.height, ...cards.map((each) => each.top));
    camera.covered = camera.height - top;
    if (now !== handled && subjects.some((subject) => cards.some((card) => meet(card, around(subject))))) {
      const from = String(slid?.to) === String(view()) ? slid.from : view();
      bringInto({ left: SIDE_PX, right: camera.width - SIDE_PX, top: boxOf(status).top, bottom: top }, subjects);
      slid = { map: board.state.map.id, from, to: view() };
    }
    handled = now;
    status.classList.toggle("aside", subjects.some((subject) => meet(boxOf(status), around(subject))));
  }

  // A source gives what its card is about, while that is open: for each, where it is `at`, and its `size` in cells.
  board.keepClear = (source) => sources.push(source);
  board.bodyOf = (token) => ({ at: board.placeOf(token), size: token.size });
  board.uncover = () => (asked ??= requestAnimationFrame(uncover));
  for (const name of ["select", "marker", "tokens", "sight", "tool", "resize"]) board.on(name, board.uncover);
  board.surface.addEventListener("pointerup", board.uncover);
  const resized = new ResizeObserver(board.uncover);
  for (const each of [foot, status]) resized.observe(each);
}
