import { useEffect, useState } from "preact/hooks";
import { nameAtTable } from "../device/identity";
import { go } from "../device/navigation";
import { holdNewSeat } from "../device/seats";
import { t } from "../device/settings";
import { roomAddress } from "../protocol/addresses";
import { api } from "../protocol/api";
import { newToken } from "../protocol/codes";
import { Refused } from "../protocol/refused";
import { RETRYABLE } from "../protocol/session";
import type { Texts } from "../protocol/texts";
import type { GameFacts, QuickRequest } from "../protocol/types";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { complain, explain, Shuffling } from "../ui/loading";
import { NameField } from "../ui/NameField";
import { SideField } from "./NewMatch";
import { startRoom, tableSizes } from "./new-room";

const ASK_EVERY_MS = 1000;

/** Waits in the queue until it is seated, refused or told to leave. Says whether it was seated. */
async function queue(request: QuickRequest, leaving: () => boolean, offerBot: () => void): Promise<boolean> {
  for (;;) {
    const cancel = leaving();
    try {
      const answer = await api.quickMatch({ ...request, cancel });
      // A match made as the player leaves still stands: someone is waiting in that room.
      if (answer.code) {
        holdNewSeat(answer.code, { token: request.token, eager: true });
        go(roomAddress(answer.code));
        return true;
      }
      if (answer.offer_bot) offerBot();
    } catch (error) {
      if (!(error instanceof Refused && RETRYABLE.has(error.code))) throw error;
    }
    if (cancel) return false;
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
  }
}

function Search({ game, side, onClose }: { game: GameFacts; side: string | undefined; onClose: () => void }) {
  const [botOffered, setBotOffered] = useState(false);
  const [problem, setProblem] = useState<unknown>();
  const [wish] = useState({ leave: false, bot: false });
  useEffect(() => {
    const request = { game: game.id, token: newToken(), name: nameAtTable(), side };
    const players = tableSizes(game).company;
    queue(
      request,
      () => wish.leave || wish.bot,
      () => setBotOffered(true),
    ).then((seated) => {
      if (!seated && !wish.leave)
        startRoom({ game: game.id, side, bots: players - 1, options: { players } }).catch(complain);
    }, setProblem);
    return () => {
      wish.leave = true;
    };
  }, [game, side, wish]);
  if (problem)
    return (
      <p class="problem" role="alert">
        {explain(problem)}
      </p>
    );
  return (
    <>
      <Shuffling />
      <p class="centred" role="status">
        {t(botOffered ? "web.quick.nobody" : "web.quick.looking")}
      </p>
      {botOffered && (
        <Button
          class="primary"
          icon="bot"
          onClick={() => {
            wish.bot = true;
          }}
        >
          {t("web.quick.bot")}
        </Button>
      )}
      <Button onClick={onClose}>{t("web.cancel")}</Button>
    </>
  );
}

export function QuickMatch({ game, texts, onClose }: { game: GameFacts; texts: Texts; onClose: () => void }) {
  const [side, setSide] = useState<string>();
  const [searching, setSearching] = useState(false);
  return (
    <Dialog title={t("web.quick")} onClose={onClose}>
      {searching ? (
        <Search game={game} side={side} onClose={onClose} />
      ) : (
        <>
          <SideField game={game} texts={texts} side={side} onChange={setSide} />
          <NameField />
          <Button class="primary" icon="bolt" data-start-here onClick={() => setSearching(true)}>
            {t("web.quick.find")}
          </Button>
        </>
      )}
    </Dialog>
  );
}
