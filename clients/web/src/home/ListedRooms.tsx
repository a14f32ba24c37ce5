import { useEffect, useState } from "preact/hooks";
import { commonTexts, t } from "../device/settings";
import { watchAddress } from "../protocol/addresses";
import { api } from "../protocol/api";
import type { GameFacts, RoomFacts } from "../protocol/types";
import { clockWords, paceWords } from "../room/lobby/TimeFields";
import { Button } from "../ui/Button";
import { Link } from "../ui/Link";
import { sitDown } from "./new-room";
import { RoomRow } from "./RoomRow";

const REFRESH_MS = 5000;

const factsOf = (room: RoomFacts) => [
  t(`phase.${room.phase}`),
  room.phase === "lobby" && `${room.seats - room.free}/${room.seats}`,
  room.rated && t("rated.mark"),
  room.clock && clockWords(room.clock),
  room.pace && paceWords(room.pace),
  commonTexts.value.list(room.names.map((name) => commonTexts.value.name(name))),
];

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
            <RoomRow key={room.code} room={room} games={games} facts={factsOf(room)}>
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
