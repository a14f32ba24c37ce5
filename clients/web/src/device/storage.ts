/** What this browser remembers. Where storage is blocked or full, it lasts as long as the page. */
import { effect, type Signal, signal } from "@preact/signals";

const PREFIX = "fusefuda.";

function read<T>(key: string, otherwise: T): T {
  try {
    const value = JSON.parse(localStorage.getItem(key) ?? "null");
    const fits = typeof value === typeof otherwise && Array.isArray(value) === Array.isArray(otherwise);
    return value !== null && fits ? value : otherwise;
  } catch {
    return otherwise;
  }
}

/** A signal that outlives the page and follows the browser's other tabs. */
export function stored<T>(name: string, initial: T): Signal<T> {
  const key = PREFIX + name;
  const value = signal(read(key, initial));
  let written = JSON.stringify(value.peek());
  effect(() => {
    const text = JSON.stringify(value.value);
    if (text === written) return;
    written = text;
    try {
      localStorage.setItem(key, text);
    } catch {
      // The signal still holds it.
    }
  });
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    const theirs = read(key, initial);
    written = JSON.stringify(theirs);
    value.value = theirs;
  });
  return value;
}

const MOST_ROOMS = 200;

/** A stored value for each of the latest rooms. */
export function keptByRoom<T>(name: string) {
  const kept = stored<ReadonlyArray<readonly [string, T]>>(name, []);
  const get = (room: string) => kept.value.find(([each]) => each === room)?.[1];
  const set = (room: string, value: T) => {
    if (JSON.stringify(value) === JSON.stringify(get(room))) return;
    const others = kept.value.filter(([each]) => each !== room);
    kept.value = [[room, value] as const, ...others].slice(0, MOST_ROOMS);
  };
  return { get, set };
}
