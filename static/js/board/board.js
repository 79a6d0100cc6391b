// The board. There is one for the life of the page, whatever maps come and go.
import { startClearing } from "./clearing.js";
import { Board } from "./core.js";
import { startDoors } from "./doors.js";
import { startDragging } from "./dragging.js";
import { startFraming } from "./framing.js";
import { startGround } from "./ground.js";
import { startKeyboard } from "./keyboard.js";
import { startPointer } from "./pointer.js";
import { startPointing } from "./pointing.js";
import { startRoster } from "./roster.js";
import { startShade } from "./shade.js";
import { startTiles } from "./tiles.js";
import { startTokens } from "./tokens.js";
import { sayUnloaded } from "../table/notices.js";

const DRAWN = [startGround, startShade, startTiles, startDoors, startTokens, startFraming, startPointing];
const HANDLED = [startClearing, startDragging, startPointer, startKeyboard, startRoster];
let board;

const styled = (link) =>
  link.sheet ?? new Promise((resolve) => (link.onload = link.onerror = resolve));

export async function start(place) {
  if (!place.isConnected) return;
  if (board) {
    place.replaceChildren(board.element);
    return announce(place);
  }
  const element = place.querySelector(".board");
  const names = new Set([...element.querySelectorAll("[data-board-plugin]")].map((each) => each.dataset.boardPlugin));
  const plugins = [...names].map((name) => import(`./${name}.js`).catch(sayUnloaded));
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
  // Most maps lead to no other.
  let links;
  board.on("sight", (sight) => sight?.links.length && (links ??= import("./links.js").then((it) => it.start(board), sayUnloaded)));
  await links;
  announce(place);
}

function announce(place) {
  place.board = board;
  place.dataset.ready = "";
  document.dispatchEvent(new Event("board:ready"));
}
