import { t } from "../../device/settings";
import type { Texts } from "../../protocol/texts";
import type { Facts, OutcomeView } from "../../protocol/types";
import { endingLines } from "../ending/ending-lines";

interface Props {
  ending: readonly Facts[];
  /** Those to name as winners: nobody in a solo game, where there is no one else. */
  winners: readonly string[];
  outcome: OutcomeView;
  texts: Texts;
  seat: string | undefined;
}

/** Who did what to end the match, who won, and the standings. */
export function Reasons({ ending, winners, outcome, texts, seat }: Props) {
  const names = winners.map((each) => texts.names[each]);
  const lines = endingLines(ending, texts, seat);
  if (names.length > 0) lines.push(t("web.end.winners", { names }));
  for (const [each, rank] of Object.entries(outcome.ranks ?? {}).sort((a, b) => a[1] - b[1])) {
    const score = outcome.scores?.[each];
    const facts = { rank, seat: each, score: String(Math.round(Number(score) * 1000) / 1000) };
    lines.push(texts.say(score === undefined ? "standing.rank" : "standing.score", facts));
  }
  return (
    <div class="reasons">
      {lines.map((line, place) => (
        <p key={place}>{line}</p>
      ))}
    </div>
  );
}
