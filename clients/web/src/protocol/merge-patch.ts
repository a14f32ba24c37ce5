type Tree = Record<string, unknown>;

export const isMap = (value: unknown): value is Tree =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** RFC 7396. `target` is left as it was, and shares its untouched parts with the result. */
export function applyPatch<T extends object>(target: T, patch: Tree): T {
  const patched = new Map(Object.entries(target));
  for (const [key, change] of Object.entries(patch)) {
    const was = patched.get(key);
    if (change === null) patched.delete(key);
    else patched.set(key, isMap(change) ? applyPatch(isMap(was) ? was : {}, change) : change);
  }
  return Object.fromEntries(patched) as T;
}
