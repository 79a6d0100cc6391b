// Large files go up in chunks, apart from the outbox, so that no action waits behind one.
import { csrfToken } from "./outbox.js";

const CHUNK_BYTES = 1000000; // Under any proxy's usual limit.
const CHUNK_MS = 90000;
const RETRY_MS = 2000;

const hex = (byte) => byte.toString(16).padStart(2, "0");
export const newKey = () => [...crypto.getRandomValues(new Uint8Array(16))].map(hex).join("");

// Until the server itself answers: a lost chunk, or a lost answer, does no harm twice.
export async function post(url, body, { signal, onWaiting, headers }) {
  const isChunk = body instanceof ArrayBuffer;
  headers = { ...headers, "X-CSRFToken": csrfToken(), ...(isChunk && { "Content-Type": "application/octet-stream" }) };
  for (;;) {
    signal?.throwIfAborted();
    const attempt = new AbortController();
    const giveUp = () => attempt.abort();
    const timer = isChunk && setTimeout(giveUp, CHUNK_MS);
    signal?.addEventListener("abort", giveUp);
    const response = await fetch(url, { method: "POST", headers, body, signal: attempt.signal }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
    signal?.throwIfAborted();
    if (answer?.error) throw new Error(answer.error);
    if (answer) return answer;
    if (response && !response.ok && response.status <= 500) {
      throw new Error(`${document.getElementById("words").dataset.failed} (HTTP ${response.status})`);
    }
    if (!response) onWaiting?.();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

// Resolves to the key under which the server holds it.
export async function sendInChunks(address, blob, { onProgress, unreadable, ...watch }) {
  const [key, { size }] = [newKey(), blob];
  for (let offset = 0; offset < size; ) {
    onProgress(offset / size);
    const chunk = await blob.slice(offset, offset + CHUNK_BYTES).arrayBuffer().catch(() => null);
    if (!chunk) throw new Error(unreadable);
    offset = (await post(`${address}/${key}?offset=${offset}&size=${size}`, chunk, watch)).received;
  }
  return key;
}
