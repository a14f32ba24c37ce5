import type { InputView } from "./types";

/** Whether a free input takes `value`. The server has the last word. */
export function within({ type, of = [], step = 1, ...limits }: InputView, value: unknown): boolean {
  const { min = of.length, max = of.length } = limits;
  const between = (size: number) => size >= min && size <= max;
  if (type === "number") return typeof value === "number" && between(value) && (value - min) % step === 0;
  if (type === "text") return typeof value === "string" && between([...value.trim()].length);
  return Array.isArray(value) && between(value.length) && !placesOf(of, value).includes(-1);
}

/** Where each of `items` stands in `of`, or -1. Equal items, such as dice, each get a place of their own. */
export function placesOf(of: readonly unknown[], items: readonly unknown[]): number[] {
  const left = [...of];
  return items.map((item) => {
    const place = left.indexOf(item);
    if (place >= 0) left[place] = Number.NaN;
    return place;
  });
}
