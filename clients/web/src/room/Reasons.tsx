import { t } from "../device/settings";
import type { Texts } from "../protocol/texts";
import type { Facts } from "../protocol/types";
import { endingLines } from "./ending-lines";

interface Props {
  ending: readonly Facts[];
  /** Those to name as winners: nobody in a solo game, where there is no one else. */
  winners: readonly string[];
  texts: Texts;
  seat: string | undefined;
}

/** Who did what to end the match, and who won. */
export function Reasons({ ending, winners, texts, seat }: Props) {
  const names = winners.map((each) => texts.names[each]);
  const lines = endingLines(ending, texts, seat);
  if (names.length > 0) lines.push(t("web.end.winners", { names }));
  return (
    <div class="reasons">
      {lines.map((line, place) => (
        <p key={place}>{line}</p>
      ))}
    </div>
  );
}
