// The dialog of a spell or an item: it counts the targets, and hands an area over to the map.
import { openBoard } from "../board/opening.js";
import { sayUnloaded } from "../table/notices.js";

function countTargets(form) {
  const boxes = [...form.querySelectorAll("[name=target]")];
  const chosen = boxes.filter((box) => box.checked).length;
  const most = Number(form.dataset.most);
  // The GM may go past the limit, and is warned.
  const isFull = most > 1 && chosen >= most && !document.body.matches(".gm");
  for (const box of boxes) box.disabled = isFull && !box.checked;
  const lacksTarget = !chosen && !new FormData(form).get("template");
  const waitsForTurn = form.elements.reaction?.checked === false;
  for (const button of form.querySelectorAll(".main")) button.disabled = waitsForTurn || (lacksTarget && "needsTarget" in button.dataset);
}

async function aim(form, button) {
  const card = document.importNode(form.querySelector("[data-aiming]").content.firstElementChild, true);
  for (const [name, value] of new FormData(form)) {
    if (["slot", "reaction"].includes(name)) card.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  const casting = await import("../board/casting.js").catch(sayUnloaded);
  if (!casting) return;
  form.closest("dialog").close();
  casting.begin(await openBoard(), card, button.dataset);
}

export function start(form) {
  form.addEventListener("change", () => countTargets(form));
  form.querySelector("[data-aim]")?.addEventListener("click", ({ currentTarget }) => aim(form, currentTarget));
  requestAnimationFrame(() => countTargets(form));
}
