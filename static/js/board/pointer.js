// Fingers, mouse and wheel. Two fingers always pan and pinch; one uses the chosen tool.
import { preventFlings } from "../table/flings.js";
import { doorAt, handleRadius, useDoor } from "./doors.js";
import { OVERLAYS } from "./painter.js";
import { describe } from "./roster.js";

const SLOP_PX = 7;
const LONG_PRESS_MS = 550;
const EDGE_PX = 30;
const EDGE_STEP_PX = 6;

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const between = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

export function tap(board, token, point) {
  // Under a token, only stairs that it could take are meant.
  const marker = board.markerAt(point);
  const isMeant = marker && (!token || (marker.link && board.piece(token).movable));
  board.emit("tap", token, point);
  board.choose(isMeant ? marker : null);
  if (isMeant) marker.open?.();
  if (!token || board.piece(token).movable) board.select(token);
  if (token && !board.gm) board.say(describe(board, token));
}

export function startPointer(board) {
  const { camera, surface, carry } = board;
  const pointers = new Map();
  // What the press does: "undecided", "pan", "carry", "tool", or "spent" once it has pinged.
  let press = null;
  let corner;

  const pixelOf = (event) => [event.clientX - corner.left, event.clientY - corner.top];

  function useTool(step, ...values) {
    board.tool[step]?.(...values);
    board.redraw(OVERLAYS);
  }

  function abandon() {
    clearTimeout(press?.timer);
    if (press?.does === "tool") useTool("cancel");
    if (press?.does === "carry") carry.cancel();
  }

  function holdAt(pixel) {
    const point = camera.toMap(pixel);
    carry.to(point.map((each, axis) => each + press.grip[axis]), { held: true });
  }

  // A token held at the edge draws the map along.
  function scrollAtEdges() {
    if (press?.does !== "carry") return;
    const [pixel] = pointers.values();
    const [dx, dy] = [camera.width, camera.height].map((side, n) => (pixel[n] < EDGE_PX) - (pixel[n] > side - EDGE_PX));
    if (dx || dy) {
      camera.pan(dx * EDGE_STEP_PX, dy * EDGE_STEP_PX);
      holdAt(pixel);
    }
    requestAnimationFrame(scrollAtEdges);
  }

  function decide() {
    clearTimeout(press.timer);
    const { token, point } = press;
    press.does = token && board.piece(token)?.movable ? "carry" : "pan";
    if (press.does === "pan") return;
    press.grip = board.placeOf(token).map((each, axis) => each - point[axis]);
    carry.lift(token);
    requestAnimationFrame(scrollAtEdges);
  }

  preventFlings(surface);
  surface.addEventListener("pointerdown", (event) => {
    if (!board.state.map) return;
    if (event.isPrimary) pointers.clear();
    corner = surface.getBoundingClientRect();
    const pixel = pixelOf(event);
    const point = camera.toMap(pixel);
    surface.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixel);
    board.pressed = true;
    if (event.pointerType === "touch") surface.focus({ preventScroll: true, focusVisible: false });
    abandon();
    if (pointers.size > 1 || event.button) press = { does: "pan" };
    else if (board.toolName !== "move") {
      press = { does: "tool" };
      useTool("down", point, event);
    } else {
      const timer = setTimeout(() => {
        press.does = "spent";
        board.ping(point);
      }, LONG_PRESS_MS);
      press = { does: "undecided", pixel, point, timer, at: event.timeStamp, token: board.tokenAt(point) };
    }
  });

  surface.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!board.state.map) return;
    if (!before) return hover(event);
    const pixel = pixelOf(event);
    if (["undecided", "spent"].includes(press.does)) {
      if (apart(pixel, press.pixel) < SLOP_PX) return;
      decide();
    }
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, pixel);
    if (press.does === "tool") useTool("move", camera.toMap(pixel), true);
    else if (press.does === "carry") holdAt(pixel);
    else {
      camera.pan((pixel[0] - before[0]) / pointers.size, (pixel[1] - before[1]) / pointers.size);
      if (pointers.size === 2) camera.zoom(apart(pixel, other) / apart(before, other) || 1, between(pixel, other));
    }
  });

  function hover(event) {
    corner = surface.getBoundingClientRect();
    const point = camera.toMap(pixelOf(event));
    if (board.toolName !== "move") return useTool("move", point, false);
    const token = board.tokenAt(point);
    const marker = board.markerAt(point);
    surface.classList.toggle("over", Boolean(token ?? marker ?? doorAt(board, point)));
    surface.title = token ? describe(board, token) : (marker?.name ?? "");
  }

  surface.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || pointers.size) return;
    const { does, token, point, timer, at } = press;
    clearTimeout(timer);
    press = board.pressed = null;
    if (!board.state.map) return;
    if (does === "tool") useTool("up", camera.toMap(pixelOf(event)));
    if (does === "carry") carry.drop();
    // On a busy device the timer may run before a finger that has long been lifted is heard of.
    const wasBrief = does === "spent" && event.timeStamp - at < LONG_PRESS_MS;
    if (does !== "undecided" && !wasBrief) return;
    // Beside a token or a marker, only the handle itself opens a door.
    const door = doorAt(board, point, token || board.markerAt(point) ? handleRadius(board) : undefined);
    if (door) useDoor(board, door);
    else tap(board, token, point);
  });

  function cancel() {
    abandon();
    pointers.clear();
    press = board.pressed = null;
  }
  surface.addEventListener("pointercancel", cancel);
  // Or a tap's click would land on the card that it has just opened under the finger.
  surface.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  board.on("escape", cancel);
  board.on("escape", () => board.choose(null));
  board.onButton("shut", () => {
    board.choose(null);
    board.useTool("move");
    surface.focus();
  });
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      corner = surface.getBoundingClientRect();
      const [dx, dy] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? 30 : 1));
      // A trackpad's pinch comes as a wheel with Ctrl, in small steps.
      const steps = Math.min(Math.max(dy * (event.ctrlKey ? 5 : 1), -150), 150);
      if (Math.abs(dx) > Math.abs(dy)) camera.pan(-dx, 0);
      else camera.zoom(Math.exp(-steps / 500), pixelOf(event));
    },
    { passive: false },
  );
  board.useTool("move");
}
