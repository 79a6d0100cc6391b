// The table's page. The server draws everything; these modules carry taps up and frames down.
import { startAudience } from "./audience.js";
import { startAutosave } from "./autosave.js";
import { startDrafts } from "./drafts.js";
import { startFocus } from "./focus.js";
import { resume, startForms } from "./forms.js";
import { startLive } from "./live.js";
import { startModules } from "./modules.js";
import { startOutbox } from "./outbox.js";
import { startPopup } from "./popup.js";
import { startScreen } from "./screen.js";
import { startSwitches } from "./switches.js";
import { startTallies } from "./tallies.js";

startLive(); // First, so that the socket opens while the rest starts.
startScreen();
startTallies();
startSwitches();
startForms();
startAutosave();
startAudience();
startPopup();
startOutbox(resume);
startDrafts();
startFocus();
startModules();
// Plain http has no wake lock. Play goes on without it if its code does not arrive.
if (navigator.wakeLock) import("./awake.js").then(({ start }) => start(), () => {});
// The box's keys must also work in a tab that is first opened offline. The first visit is over by then.
setTimeout(() => document.getElementById("box") && import("../people/box.js").catch(() => {}), 4000);
