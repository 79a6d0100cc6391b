// What a seat keeps in this browser, apart from any other seat's. With storage blocked or full, it
// lasts as long as the page.
const PREFIX = `kept:${document.body.dataset.seat}:`;
const fallback = new Map();

// Gives undefined if the browser refuses.
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function recall(name) {
  if (fallback.has(name)) return fallback.get(name);
  return withStorage((store) => JSON.parse(store.getItem(PREFIX + name))) ?? null;
}

// Null forgets it.
export function keep(name, value) {
  fallback.set(name, value);
  withStorage((store) => {
    store.removeItem(PREFIX + name); // If the new value does not fit, the old one must not come back.
    if (value !== null) store.setItem(PREFIX + name, JSON.stringify(value));
    fallback.delete(name);
  });
}

// Files, and texts too long for localStorage, go to IndexedDB.
function withLargeStorage(use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(PREFIX);
    opening.onerror = reject;
    opening.onupgradeneeded = () => opening.result.createObjectStore("large");
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("large", "readwrite");
      const request = use(transaction.objectStore("large"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  }).catch(() => undefined);
}

export const recallLarge = (name) => withLargeStorage((store) => store.get(name));

// Resolves to its name once it is stored. Null forgets it.
export const keepLarge = (name, value) =>
  withLargeStorage((store) => (value === null ? store.delete(name) : store.put(value, name)));
