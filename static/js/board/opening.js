// For scripts outside the board, which starts only once its tab has been opened.
import { showTab } from "../table/screen.js";

export async function openBoard() {
  showTab("board", null, "pushState");
  const place = () => document.querySelector("#board[data-ready]");
  if (!place()) await new Promise((resolve) => document.addEventListener("board:ready", resolve, { once: true }));
  return place().board;
}
