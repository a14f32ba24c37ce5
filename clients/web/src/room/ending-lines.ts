/** Why a match ended, in words for one viewer. */
import type { Texts } from "../protocol/texts";
import type { Facts } from "../protocol/types";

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
