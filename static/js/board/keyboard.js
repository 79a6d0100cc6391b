// The board without a pointer. Arrows move the selected token, or a crosshair for any other tool.
import { digitOf } from "../table/dice.js";
import { EMBER, trace } from "./ink.js";
import { OVERLAYS } from "./painter.js";
import { describe } from "./roster.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_PX = 80;
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8 };

// Moving by steps is a tool too, so that it has buttons, and a tap on the map sets where to go.
function startSteps(board) {
  const { carry } = board;
  let aim;

  function begin(token) {
    board.select(token);
    board.useTool("step");
    carry.lift(token);
    // Off centre, so that a step between two hexagons always takes the same one.
    aim = board.placeOf(token).map((each) => each + board.grid.cell / 100);
  }
  function goTo(point) {
    if (!carry.token) return board.useTool("move");
    aim = board.onMap(point);
    board.camera.bringIntoView(aim);
    carry.to(aim);
    board.uncover();
  }
  const step = (direction) => goTo(aim.map((each, axis) => each + direction[axis] * board.grid.stride[axis]));
  function end() {
    carry.drop();
    board.useTool("move");
    board.surface.focus();
  }
  board.addTool("step", { up: goTo, leave: carry.cancel });
  board.on("move", begin);
  board.keepClear(() => board.toolName === "step" && carry.token && board.bodyOf(carry.token));
  board.onButton("step", (button) => step(ARROWS[button.value]));
  board.onButton("drop", end);
  board.onButton("cancel", () => {
    carry.cancel();
    end();
  });
  return { begin, step, end };
}

function startCrosshair(board) {
  let [at, pressed] = [null, false];
  const forget = () => ([at, pressed] = [null, false]);
  const place = () => (at && board.camera.shows(at) ? at : board.onMap(board.grid.snap(board.centre())));
  board.on("tool", forget);
  board.surface.addEventListener("pointerdown", forget);
  board.addLayer(OVERLAYS + 1, (context) => {
    if (!at) return;
    const [[x, y], arm] = [at, 12 / board.scale];
    trace(context, [[x - arm, y], [x + arm, y], at, [x, y - arm], [x, y + arm]], EMBER, arm / (pressed ? 3 : 6));
  });
  return {
    // By half cells, to reach corners as well as centres.
    step(direction) {
      at = board.onMap(place().map((each, axis) => each + (direction[axis] * board.grid.stride[axis]) / 2));
      board.camera.bringIntoView(at);
      board.tool.move?.(at, pressed);
    },
    press(event) {
      const [point, { tool }] = [(at = place()), board];
      const releases = pressed || tool.taps;
      if (!pressed) tool.down?.(point, event);
      pressed = !releases;
      if (releases) tool.up?.(point);
    },
    letGo() {
      const held = pressed;
      if (held) board.tool.cancel?.();
      pressed = false;
      return held;
    },
  };
}

export function startKeyboard(board) {
  const [steps, crosshair] = [startSteps(board), startCrosshair(board)];

  function selectNext(by) {
    const tokens = board.tokens.filter((token) => board.piece(token).movable);
    const from = tokens.indexOf(board.selected);
    const token = from < 0 ? (board.own ?? tokens[0]) : tokens.at((from + by) % tokens.length);
    if (!token) return;
    board.select(token);
    board.camera.bringIntoView(board.placeOf(token));
    board.say(describe(board, token));
  }

  function onArrow(direction, event) {
    const { toolName, selected } = board;
    const nothingToMove = toolName === "move" && !(selected && board.piece(selected).movable);
    if (event.shiftKey || nothingToMove) return board.camera.pan(...direction.map((each) => -each * PAN_PX));
    if (toolName === "move") steps.begin(selected);
    (board.toolName === "step" ? steps : crosshair).step(direction);
  }

  function onEnter(event) {
    if (board.toolName === "step") steps.end();
    else if (board.toolName === "move") selectNext(event.shiftKey ? -1 : 1);
    else crosshair.press(event);
  }

  board.surface.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !board.state.map) return;
    if (key in ARROWS) onArrow(ARROWS[key], event);
    else if (key === "Enter" || key === " ") onEnter(event);
    else if (key in ZOOMS) board.camera.zoom(ZOOMS[key]);
    else if (digitOf(event) === "0") board.fit();
    else return;
    event.preventDefault();
    board.redraw(OVERLAYS);
  });
  board.surface.addEventListener("focus", () => {
    if (board.surface.matches(":focus-visible") && !board.pressed && board.toolName === "move" && !board.selected) board.say(board.part("keys").textContent);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.defaultPrevented || !event.target.matches("body, .board, .board *, [data-pane=board]")) return;
    board.emit("escape");
    if (crosshair.letGo()) board.redraw(OVERLAYS);
    else if (board.toolName !== "move") board.useTool("move");
    else board.select(null);
  });
}
