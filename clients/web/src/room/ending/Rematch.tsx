import { t } from "../../device/settings";
import { Button } from "../../ui/Button";
import { followRematch, type InRoom } from "../in-room";
import { waitWords } from "../match/waits";

const MISSES_TO_FORFEIT = 3;

const hasSides = ({ game }: InRoom) => (game?.sides.length ?? 0) > 1;

export function RematchButtons(props: InRoom) {
  const { live, view } = props;
  const { next, rematch = {}, seats } = view.room;
  if (next)
    return (
      <Button class="primary" icon="rematch" onClick={() => followRematch(live, next)}>
        {t("web.rematch.go")}
      </Button>
    );
  if (!live.seat) return null;
  // The keys keep the focus off the opposite button, so that a held Enter does not ask and withdraw by turns.
  if (live.seat in rematch)
    return (
      <Button key="withdraw" icon="undo" onClick={() => live.send({ t: "withdraw_rematch" })}>
        {t("web.rematch.withdraw")}
      </Button>
    );
  const sided = hasSides(props);
  return (
    <>
      <Button
        class="primary"
        icon="rematch"
        onClick={() => live.send({ t: "rematch", swap: sided ? false : undefined })}
      >
        {t(seats.length === 1 ? "web.rematch.solo" : "web.rematch")}
      </Button>
      {sided && (
        <Button onClick={() => live.send({ t: "rematch", swap: true })}>{t("web.rematch.swap")}</Button>
      )}
    </>
  );
}

/** Who has asked, who is waited for, and the sides as the wishes stand. */
function offerLines({ live, view: { room }, texts }: InRoom): string[] {
  const { members, rematch = {}, rematch_sides: sides } = room;
  const offers = Object.entries(rematch).map(([seat, variant]) =>
    seat === live.seat
      ? t("web.rematch.asked", { variant })
      : texts.event({ kind: "rematch", seat, variant }),
  );
  if (offers.length === 0) return [];
  const lapsed = (seat: string) =>
    room.pace ? room.missed?.[seat] === MISSES_TO_FORFEIT : members[seat]?.gone;
  const awaited = Object.entries(members)
    .filter(([seat, { bot }]) => !bot && !lapsed(seat) && !(seat in rematch) && seat !== live.seat)
    .map(([, member]) => member);
  const away = awaited.filter(({ connected }) => !connected).map(({ name }) => name);
  const parts = Object.entries(sides ?? {}).map(([seat, side]) =>
    texts.say("web.rematch.part", { seat, side }),
  );
  return [
    ...offers,
    live.seat && !(live.seat in rematch) ? t("web.rematch.yours") : "",
    awaited.length > 0 ? t("web.rematch.waiting", { names: awaited.map(({ name }) => name) }) : "",
    away.length > 0 && !room.pace
      ? t("web.rematch.away", { names: away, wait: waitWords(room.waits?.away) })
      : "",
    sides ? t("web.rematch.sides", { parts }) : "",
  ].filter(Boolean);
}

/** What each of the two buttons would do to the sides. */
function answersLine({ view: { room }, texts }: InRoom): string {
  const wishing = (wish: string) =>
    room.seats.filter((seat) => room.rematch?.[seat] === wish).map((seat) => texts.names[seat]);
  const [keeping, swapping] = [wishing("same"), wishing("swap")];
  if (keeping.length > 0) return t("web.rematch.answers.kept", { names: keeping });
  return swapping.length > 0 ? t("web.rematch.answers.swapped") : t("web.rematch.answers");
}

export function RematchNews(props: InRoom) {
  const { next, rematch = {} } = props.view.room;
  const { seat } = props.live;
  if (next) return null;
  return (
    <div class="rematch-news small" role="status">
      {offerLines(props).map((line) => (
        <p key={line}>{line}</p>
      ))}
      {seat && !(seat in rematch) && hasSides(props) && <p class="muted">{answersLine(props)}</p>}
    </div>
  );
}
