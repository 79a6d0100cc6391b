// The table's page. The server draws everything; these modules carry taps up and frames down.
import { startAudience } from "./audience.js";
import { startAutosave } from "./autosave.js";
import { startDice } from "./dice.js";
import { startForms } from "./forms.js";
import { startLive } from "./live.js";
import { sayUnloaded } from "./notices.js";
import { startOutbox } from "./outbox.js";
import { startPopup } from "./popup.js";
import { startScreen } from "./screen.js";

// An element with data-module="name" is run by that module, which is fetched only once it is there.
const started = new WeakSet();

function startModules() {
  for (const element of document.querySelectorAll("[data-module]")) {
    if (started.has(element)) continue;
    started.add(element);
    import(`./${element.dataset.module}.js`).then(({ start }) => start(element), sayUnloaded);
  }
}

startScreen();
startForms();
startAutosave();
startAudience();
startDice();
startPopup();
startLive();
startOutbox();
startModules();
new MutationObserver(startModules).observe(document.body, { childList: true, subtree: true });
