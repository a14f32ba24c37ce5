import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Cover } from "../board/Cover";
import { type HeldSeat, heldSeats, noteOfSeat } from "../device/seats";
import { commonTexts, language, t } from "../device/settings";
import { roomAddress, watchAddress } from "../protocol/addresses";
import { api } from "../protocol/api";
import { Refused } from "../protocol/refused";
import { RETRYABLE } from "../protocol/session";
import type { GameFacts, RoomFacts } from "../protocol/types";
import { clockWords, paceWords } from "../room/TimeFields";
import { Button } from "../ui/Button";
import { Link } from "../ui/Link";
import { explain, useLoaded } from "../ui/loading";
import { sitDown } from "./new-room";

const REFRESH_MS = 5000;
const AT_FIRST = 3;

function RoomRow({
  room,
  games,
  children,
}: {
  room: RoomFacts;
  games: GameFacts[];
  children: ComponentChildren;
}) {
  const game = games.find(({ id }) => id === room.game);
  const facts = [
    t(`phase.${room.phase}`),
    room.phase === "lobby" && `${room.seats - room.free}/${room.seats}`,
    room.clock && clockWords(room.clock),
    room.pace && paceWords(room.pace),
    commonTexts.value.list(room.names.map((name) => commonTexts.value.name(name))),
  ];
  return (
    <li class="room-row" data-code={room.code}>
      <Cover game={game} />
      <div class="grow">
        <strong>{game?.name[language.value] ?? room.game}</strong>
        <p class="muted small">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {children}
    </li>
  );
}

/** A room that is still loading, or will not open. Taking it off the list keeps its seat, for its link. */
function UnopenedRoom({ code, error }: { code: string; error: unknown }) {
  const lasting = error instanceof Refused && !RETRYABLE.has(error.code);
  return (
    <li class="room-row" data-code={code}>
      <div class="grow">
        <b>{code}</b>
        <p class="muted small">{error ? explain(error) : t("web.loading")}</p>
      </div>
      {lasting && (
        <Button class="small" onClick={() => noteOfSeat(code, { gone: true })}>
          {t("web.yours.remove")}
        </Button>
      )}
    </li>
  );
}

function HeldRoom({ held: { code }, games }: { held: HeldSeat; games: GameFacts[] }) {
  const { value: room, error } = useLoaded(code, () =>
    api.room(code).catch((error: Refused) => {
      if (error.code === "no_such_room") noteOfSeat(code, { gone: true });
      throw error;
    }),
  );
  if (!room) return <UnopenedRoom code={code} error={error} />;
  const over = room.phase === "over";
  return (
    <RoomRow room={room} games={games}>
      <Link class={over ? "button small" : "button small primary"} to={roomAddress(code)}>
        {t(over ? "web.yours.result" : "web.yours.resume")}
      </Link>
    </RoomRow>
  );
}

export function YourGames({ games }: { games: GameFacts[] }) {
  const [shown, setShown] = useState(AT_FIRST);
  const held = heldSeats.value
    .filter(({ gone }) => !gone)
    .sort((one, other) => Number(one.over ?? 0) - Number(other.over ?? 0));
  if (held.length === 0) return null;
  return (
    <section class="panel your-games">
      <div class="row">
        <h2 class="grow">{t("web.yours")}</h2>
        {held.length > shown && (
          <Button class="quiet small" onClick={() => setShown(shown + 10)}>
            {t("web.yours.more")}
          </Button>
        )}
      </div>
      <ul>
        {held.slice(0, shown).map((each) => (
          <HeldRoom key={each.code} held={each} games={games} />
        ))}
      </ul>
    </section>
  );
}

export function ListedRooms({ games }: { games: GameFacts[] }) {
  const [rooms, setRooms] = useState<RoomFacts[]>([]);
  useEffect(() => {
    // A failed refresh leaves the list as it was.
    const refresh = () => document.hidden || api.listedRooms().then(setRooms, () => {});
    refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <section class="panel stack listed-rooms">
      <h2>{t("web.listed")}</h2>
      {rooms.length === 0 ? (
        <p class="muted">{t("web.listed.none")}</p>
      ) : (
        <ul>
          {rooms.map((room) => (
            <RoomRow key={room.code} room={room} games={games}>
              {room.phase === "lobby" && room.free > 0 && (
                <Button class="small primary" onClick={() => sitDown(room.code)}>
                  {t("web.join.go")}
                </Button>
              )}
              {room.spectators && (
                <Link class="button small" to={watchAddress(room.code)}>
                  {t("web.watch")}
                </Link>
              )}
            </RoomRow>
          ))}
        </ul>
      )}
    </section>
  );
}
