// The GM's own sounds go up one after the other, while play goes on.
import { notify } from "../table/notices.js";
import { send } from "../table/outbox.js";
import { sendInChunks } from "../table/uploads.js";

async function upload(file, { most, tooLarge, unreadable }, onProgress) {
  if (file.size > Number(most)) throw new Error(tooLarge);
  const key = await sendInChunks("adventure/upload", file, { onProgress, unreadable });
  const answer = await send("add_sound", [["name", file.name], ["upload", key], ["size", file.size]], file.name, {});
  if (answer?.error) throw new Error(answer.error);
}

export function start(element) {
  const [input, progress] = element.querySelectorAll("input, progress");
  input.addEventListener("change", async () => {
    const [files, refusals] = [[...input.files], []];
    input.value = "";
    progress.hidden = false;
    for (const [number, file] of files.entries()) {
      const onProgress = (share) => (progress.value = (number + share) / files.length);
      await upload(file, element.dataset, onProgress).catch(({ message }) => refusals.push(`${file.name} · ${message}`));
    }
    progress.hidden = true;
    if (refusals.length) notify(refusals.join(" "), { refusal: true });
  });
}
