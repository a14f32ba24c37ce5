/** Why a match ended, in words for one viewer. */
import type { Texts } from "../../protocol/texts";
import type { Facts, OutcomeView } from "../../protocol/types";

/** How the match went for a seat, or for a spectator. Alone, a match that nobody wins is lost. */
export function resultOf({ winners }: OutcomeView, seat: string | undefined, alone: boolean) {
  if (winners.length === 0 && !alone) return "nobody";
  return !seat ? "over" : winners.includes(seat) ? "won" : "lost";
}

function keyOf(line: Facts, texts: Texts, seat: string | undefined): string {
  const plain = `outcome.${line.kind}`;
  const key = texts.has(`${plain}.${line.variant}`) ? `${plain}.${line.variant}` : plain;
  return seat !== undefined && line.seat === seat && texts.has(`${key}.you`) ? `${key}.you` : key;
}

export function endingLines(lines: readonly Facts[], texts: Texts, seat: string | undefined): string[] {
  return lines
    .map((line) => texts.say(keyOf(line, texts, seat), { ...line, variant: undefined }, String(line.kind)))
    .filter(Boolean);
}
