/** What a control holds while it is being filled in: the typed text, or the places of the chosen items. */
import { placesOf } from "../protocol/inputs";
import type { InputView } from "../protocol/types";

export type Draft = string | readonly number[];

const NUMBER = /^[+-]?(\d{1,16}|\d{1,3}(,\d{3}){1,5})$/;
const NOT_TEXT = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufeff]/gu;

/** The draft that stands for `value`, or the one to begin with. */
export function draftOf({ type, of = [], min }: InputView, value?: unknown): Draft {
  if (type === "number") return String(value ?? min);
  if (type === "text") return String(value ?? "");
  if (Array.isArray(value)) return placesOf(of, value);
  return type === "order" ? [...of.keys()] : [];
}

export function valueIn({ type, of = [] }: InputView, draft: Draft): unknown {
  if (typeof draft !== "string") return draft.map((place) => of[place]);
  return type === "number" ? numberIn(draft) : lineIn(draft);
}

export const lineIn = (typed: string) => typed.replaceAll("\t", " ").replace(NOT_TEXT, "").trim();

export function numberIn(typed: string): number | undefined {
  // A Japanese keyboard gives the long vowel mark for the minus key.
  const plain = typed
    .normalize("NFKC")
    .trim()
    .replace(/^[\u2212\u30fc]/, "-");
  // Adding 0 turns -0 into 0.
  return NUMBER.test(plain) ? Number(plain.replaceAll(",", "")) + 0 : undefined;
}

/** The nearest legal number above or below what is typed. */
export function stepped({ min = 0, max = 0, step = 1 }: InputView, typed: string, way: 1 | -1): number {
  const steps = ((numberIn(typed) ?? min - way) - min) / step;
  const next = way > 0 ? Math.floor(steps) + 1 : Math.ceil(steps) - 1;
  return Math.min(max, Math.max(min, min + next * step));
}
