// The board. There is one for the life of the page, whatever maps come and go.
import { Board } from "./board/core.js";
import { startDoors } from "./board/doors.js";
import { startDragging } from "./board/dragging.js";
import { startFraming } from "./board/framing.js";
import { startGround } from "./board/ground.js";
import { startKeyboard } from "./board/keyboard.js";
import { startPointer } from "./board/pointer.js";
import { startPointing } from "./board/pointing.js";
import { startRoster } from "./board/roster.js";
import { startShade } from "./board/shade.js";
import { startTiles } from "./board/tiles.js";
import { startTokens } from "./board/tokens.js";
import { sayUnloaded } from "./notices.js";

const DRAWN = [startGround, startShade, startTiles, startDoors, startTokens, startFraming, startPointing];
const HANDLED = [startDragging, startPointer, startKeyboard, startRoster];
let board;

const styled = (link) =>
  link.sheet ?? new Promise((resolve) => (link.onload = link.onerror = resolve));

export async function start(place) {
  if (!place.isConnected) return;
  if (board) {
    place.replaceChildren(board.element);
    place.board = board;
    place.dataset.ready = "";
    return;
  }
  const element = place.querySelector(".board");
  const names = new Set([...element.querySelectorAll("[data-board-plugin]")].map((each) => each.dataset.boardPlugin));
  const plugins = [...names].map((name) => import(`./board/${name}.js`).catch(sayUnloaded));
  await Promise.all([...element.querySelectorAll("link[rel=stylesheet]")].map(styled));
  element.hidden = false;
  board = place.board = new Board(element);
  for (const startPart of board.readOnly ? DRAWN : [...DRAWN, ...HANDLED]) startPart(board);
  for (const plugin of plugins) {
    try {
      (await plugin)?.start(board);
    } catch (error) {
      reportError(error);
    }
  }
  place.dataset.ready = "";
  document.dispatchEvent(new Event("board:ready"));
}
