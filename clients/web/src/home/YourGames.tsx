import { useState } from "preact/hooks";
import { heldSeats, noteOfSeat } from "../device/seats";
import { commonTexts, t } from "../device/settings";
import { shutOut } from "../profile/keys";
import { PairDevice } from "../profile/PairDevice";
import { OfferToSave } from "../profile/SaveKey";
import { roomAddress } from "../protocol/addresses";
import { RETRYABLE } from "../protocol/session";
import type { GameFacts } from "../protocol/types";
import { resultOf } from "../room/ending/ending-lines";
import { paceWords } from "../room/lobby/TimeFields";
import { Deadline } from "../room/match/Deadline";
import { Button } from "../ui/Button";
import { Link } from "../ui/Link";
import { explain } from "../ui/loading";
import { RoomRow } from "./RoomRow";
import { type Unopened, useYourGames, type YourGame } from "./your-games";

const AT_FIRST = 3;
const STEP = 10;

/** Taking a room that will not open off the list keeps its seat, for its link. */
function UnopenedRoom({ code, error }: Unopened) {
  return (
    <li class="room-row" data-code={code}>
      <div class="grow">
        <b>{code}</b>
        <p class="muted small">{explain(error)}</p>
      </div>
      {!RETRYABLE.has(error.code) && (
        <Button class="small" onClick={() => noteOfSeat(code, { gone: true })}>
          {t("web.yours.remove")}
        </Button>
      )}
    </li>
  );
}

function Standing({ phase, yourMove, outcome, seat, alone, deadline, rematch_offered }: YourGame) {
  const result = outcome && resultOf(outcome, seat, alone);
  const waiting = phase === "playing" ? "web.turn.wait" : (`phase.${phase}` as const);
  const asked = phase === "lobby" ? "prompt.lobby" : "web.turn.yours";
  return (
    <p class="standing">
      <span class={`badge ${result === "won" ? "gold" : yourMove ? "bad" : ""}`}>
        {t(result ? `web.end.${result}` : yourMove ? asked : waiting)}
      </span>
      {rematch_offered && <span class="badge bad">{t("web.yours.rematch")}</span>}
      {deadline && <Deadline at={deadline} />}
    </p>
  );
}

function GameRow({ game, games }: { game: YourGame; games: GameFacts[] }) {
  const texts = commonTexts.value;
  const facts = [texts.list(game.names.map((name) => texts.name(name))), game.pace && paceWords(game.pace)];
  return (
    <RoomRow room={game} games={games} facts={facts} standing={<Standing {...game} />}>
      <Link class={game.yourMove ? "button small primary" : "button small"} to={roomAddress(game.code)}>
        {t(game.phase === "over" ? "web.yours.result" : "web.yours.resume")}
      </Link>
    </RoomRow>
  );
}

export function ShutOutNotice() {
  const dismiss = () => {
    shutOut.value = false;
  };
  if (!shutOut.value) return null;
  return (
    <div class="notice shut-out" role="alert">
      <p class="grow">{t("web.profile.shut_out")}</p>
      <Button class="quiet small" icon="close" label={t("web.close")} onClick={dismiss} />
    </div>
  );
}

export function YourGames({ games }: { games: GameFacts[] }) {
  const [wanted, setWanted] = useState(AT_FIRST);
  const { entries = [], error, more } = useYourGames(wanted + STEP) ?? {};
  const removed = (code: string) => heldSeats.value.some((held) => held.code === code && held.gone);
  const listed = entries.filter((entry) => !("error" in entry && removed(entry.code)));
  const opened = listed.filter((entry): entry is YourGame => !("error" in entry));
  // No game that waits for her is folded away.
  const shown = Math.max(wanted, opened.filter(({ yourMove }) => yourMove).length);
  if (listed.length === 0 && !error && !more) return null;
  return (
    <section class="panel your-games">
      <div class="row">
        <h2 class="grow">{t("web.yours")}</h2>
        <PairDevice />
      </div>
      {error && <p class="problem small">{explain(error)}</p>}
      <ul>
        {listed
          .slice(0, shown)
          .map((entry) =>
            "error" in entry ? (
              <UnopenedRoom key={entry.code} {...entry} />
            ) : (
              <GameRow key={entry.code} game={entry} games={games} />
            ),
          )}
      </ul>
      {(more || listed.length > shown) && (
        <Button class="quiet small" onClick={() => setWanted(shown + STEP)}>
          {t("web.yours.more")}
        </Button>
      )}
      {opened.some(({ pace, phase }) => pace && phase !== "over") && <OfferToSave />}
    </section>
  );
}
