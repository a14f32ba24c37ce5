import { useState } from "preact/hooks";
import { commonTexts, language, t } from "../device/settings";
import { RoomRow } from "../home/RoomRow";
import { roomAddress } from "../protocol/addresses";
import type { GameFacts, PastMatch } from "../protocol/types";
import { Button } from "../ui/Button";
import { Link } from "../ui/Link";
import { signed } from "./Rated";

const PAGE = 20;
const BADGES = { win: "badge good", draw: "badge", loss: "badge bad" };

interface Props {
  matches: PastMatch[];
  games: GameFacts[];
  /** The codes of the rooms that can still be opened. */
  kept: ReadonlySet<unknown>;
  sideName: (game: string, side: string) => string;
}

export function History({ matches, games, kept, sideName }: Props) {
  const [shown, setShown] = useState(PAGE);
  const factsOf = ({ at, game, side, others, bots }: PastMatch) => [
    new Date(at).toLocaleDateString(language.value, { dateStyle: "medium" }),
    side && sideName(game, side),
    others.length > 0 && t("results.with", { names: others.map((name) => commonTexts.value.name(name)) }),
    bots && t("results.bots", { count: bots }),
  ];
  return (
    <section class="panel stack">
      <h2>{t("results.history")}</h2>
      <ul>
        {matches.slice(0, shown).map((match) => (
          <RoomRow
            key={match.code + match.at}
            room={match}
            games={games}
            facts={factsOf(match)}
            standing={
              <p>
                <span class={BADGES[match.result]}>{t(`results.${match.result}`)}</span>{" "}
                {match.change != null && (
                  <span class="badge gold">{`${t("results.rating")} ${match.rating} (${signed(match.change)})`}</span>
                )}
              </p>
            }
          >
            {kept.has(match.code) && (
              <Link class="button small" to={roomAddress(match.code)}>
                {t("results.open")}
              </Link>
            )}
          </RoomRow>
        ))}
      </ul>
      {matches.length > shown && (
        <Button onClick={() => setShown(shown + PAGE)}>{t("web.yours.more")}</Button>
      )}
    </section>
  );
}
