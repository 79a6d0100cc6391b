// Who sees a roll or a message must never fall back to "everyone" unnoticed: the choice is shared
// by every form of its kind, outlives a reload, and outlives the person or creature that it names.
export const AUDIENCES = "select[name=audience]:not(#request *), [data-message]";
const NAMING_SOMEONE = "#say-to, #tray-creature";
const KEY = `audiences:${document.body.dataset.seat}`;

let chosen = {};
const kindOf = (select) => ("message" in select.dataset ? "message" : "roll");
const offers = (select, value) => [...select.options].some((option) => option.value === value);

function apply() {
  for (const select of document.querySelectorAll(AUDIENCES)) {
    const value = chosen[kindOf(select)];
    // The GM's tray has no "blind", which for the GM is the same as "gm".
    const offered = [value, value === "blind" && "gm"].find((each) => offers(select, each));
    if (offered !== undefined) select.value = offered;
  }
}

function onInput({ target }) {
  if (!target.matches(AUDIENCES)) return;
  chosen[kindOf(target)] = target.value;
  apply();
  try {
    sessionStorage.setItem(KEY, JSON.stringify(chosen));
  } catch {
    // Storage is blocked: the choice lasts until the page closes.
  }
}

// The server then refuses the stale choice, and says why.
function keepChoice(_element, { oldNode: select, newNode }) {
  if (!select.matches(NAMING_SOMEONE) || offers(newNode, select.value)) return;
  const { value } = select;
  newNode.append(select.selectedOptions[0].cloneNode(true));
  queueMicrotask(() => (select.value = value));
}

export function startAudience() {
  try {
    chosen = JSON.parse(sessionStorage.getItem(KEY)) ?? {};
  } catch {
    // As above.
  }
  apply();
  document.addEventListener("input", onInput);
  document.addEventListener("htmx:after:swap", apply);
  document.addEventListener("popup:filled", apply);
  htmx.registerExtension("keep-choice", { htmx_before_morph_node: keepChoice });
}
