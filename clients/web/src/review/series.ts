import type { Texts } from "../protocol/texts";
import type { Review, ReviewedAction } from "../protocol/types";

export interface Series {
  label: string;
  seats: string[];
  chances: number[];
}

/** One line for each side. Without sides, seats that share their fate share a line. */
export function seriesOf({ chances, sides }: Review, texts: Texts): Series[] {
  const groups = new Map<string, string[]>();
  for (const [seat, own] of Object.entries(chances)) {
    const key = sides[seat] ?? String(own);
    groups.set(key, [...(groups.get(key) ?? []), seat]);
  }
  return [...groups.values()].map((seats) => {
    const [side, lines] = [sides[seats[0] ?? ""], seats.map((seat) => chances[seat] ?? [])];
    return {
      label: side
        ? texts.say(`side.${side}`, {}, side)
        : texts.list(seats.map((seat) => texts.names[seat] ?? seat)),
      seats,
      chances: (lines[0] ?? []).map((_, step) => Math.max(...lines.map((line) => line[step] ?? 0))),
    };
  });
}

export const percent = (share = 0) => Math.round(share * 100);

export function actionWords({ choice, action }: ReviewedAction, texts: Texts): string {
  const picks = Object.keys(choice.pick ?? {}).map((field) => texts.value(field, action[field]));
  return [texts.choice(choice), ...picks].join(" → ");
}
