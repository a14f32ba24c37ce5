import { useLayoutEffect, useState } from "preact/hooks";
import { nameAtTable, profileKey } from "../device/identity";
import { go } from "../device/navigation";
import { holdNewSeat, seatIn } from "../device/seats";
import { t } from "../device/settings";
import { roomAddress } from "../protocol/addresses";
import { newToken } from "../protocol/codes";
import type { Texts } from "../protocol/texts";
import type { GameFacts } from "../protocol/types";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Check } from "../ui/fields";
import { complain, explain, Shuffling } from "../ui/loading";
import { NameField } from "../ui/NameField";
import { SideField } from "./NewMatch";
import { startRoom, tableSizes } from "./new-room";
import { calledOff, queue, type Wish } from "./queue";

function Search({ game, wish, onClose }: { game: GameFacts; wish: Wish; onClose: () => void }) {
  const [botOffered, setBotOffered] = useState(false);
  const [problem, setProblem] = useState<unknown>();
  const { token, side, rated } = wish;
  // A layout effect is undone as the dialog closes, and not a frame later.
  useLayoutEffect(() => {
    const stop = new AbortController();
    const request = { ...wish, name: nameAtTable(), profile: profileKey.peek() };
    queue(request, stop.signal, () => setBotOffered(true)).then((code) => {
      if (!code) return;
      if (!seatIn(code)) holdNewSeat(code, { token, eager: true, wishedSide: side, rated });
      go(roomAddress(code));
    }, setProblem);
    const quit = () => {
      stop.abort();
      onClose();
    };
    addEventListener("pagehide", quit, { signal: stop.signal });
    return () => stop.abort();
  }, [wish]);
  const playBot = () => {
    const players = tableSizes(game).company;
    onClose();
    startRoom({ game: game.id, side, bots: players - 1, options: { players } }).catch(complain);
  };
  if (problem)
    return (
      <p class="problem" role="alert">
        {explain(problem)}
      </p>
    );
  return (
    <>
      <Shuffling />
      {rated && (
        <p class="centred">
          <span class="badge gold">{t("rated.mark")}</span>
        </p>
      )}
      {wish.again && (
        <p class="centred" role="alert">
          {t("web.quick.again")}
        </p>
      )}
      <p class="centred" role="status">
        {t(botOffered ? "web.quick.nobody" : "web.quick.looking")}
      </p>
      {botOffered && (
        <Button class="primary" icon="bot" onClick={playBot}>
          {t("web.quick.bot")}
        </Button>
      )}
      <Button onClick={onClose}>{t("web.cancel")}</Button>
    </>
  );
}

export function QuickMatch({ game, texts, onClose }: { game: GameFacts; texts: Texts; onClose: () => void }) {
  const [side, setSide] = useState<string>();
  const [rated, setRated] = useState(false);
  const [wish, setWish] = useState<Wish>();
  const search = () => setWish({ game: game.id, token: newToken(), side, rated });
  return (
    <Dialog title={t("web.quick")} onClose={onClose}>
      {wish ? (
        <Search game={game} wish={wish} onClose={onClose} />
      ) : (
        <>
          <SideField game={game} texts={texts} side={side} onChange={setSide} />
          <Check label={t("rated.choose")} checked={rated} onChange={setRated} />
          {rated && <p class="muted small">{t("rated.quick")}</p>}
          <NameField />
          <p class="muted small">{t("web.quick.clock")}</p>
          <Button class="primary" icon="bolt" data-start-here onClick={search}>
            {t("web.quick.find")}
          </Button>
        </>
      )}
    </Dialog>
  );
}

/** Goes on searching after a match that was called off. */
export function QuickMatchAgain({ games }: { games: GameFacts[] }) {
  const wish = calledOff.value;
  const game = games.find(({ id }) => id === wish?.game);
  const close = () => {
    calledOff.value = undefined;
  };
  useLayoutEffect(() => close, []);
  if (!wish || !game) return null;
  return (
    <Dialog title={t("web.quick")} onClose={close}>
      <Search game={game} wish={wish} onClose={close} />
    </Dialog>
  );
}
