import "./room.css";
import { useEffect, useState } from "preact/hooks";
import { nameAtTable, profileKey } from "../device/identity";
import { forgetSeat, type HeldSeat, heldSeats, holdSeat, seatIn } from "../device/seats";
import { roomAddress } from "../protocol/addresses";
import { api } from "../protocol/api";
import { type Invitation, isToken, newToken } from "../protocol/codes";
import type { GameFacts, RoomFacts } from "../protocol/types";
import { useLoaded, Waiting } from "../ui/loading";
import { Door } from "./Door";
import { LiveRoom } from "./live-room";
import { Room } from "./Room";

/** Decides who comes in as what: a seat held here, a seat carried by the link, a spectator, or a newcomer. */
export function RoomPage({ invitation, watching }: { invitation: Invitation; watching: boolean }) {
  const { code, token } = invitation;
  // The room is asked for first, so that its commitment is fixed before the server hears our entropy.
  const { value, error } = useLoaded(code, () => Promise.all([api.room(code), api.games()]));
  const [admitted, setAdmitted] = useState<{ held?: HeldSeat }>();
  const known = heldSeats.value.some((held) => held.code === code);
  useEffect(() => {
    if (!value || admitted) return;
    if (watching) return setAdmitted({});
    const mine = seatIn(code);
    const carried = token && isToken(token) ? { code, token } : undefined;
    // A second seat in one room is played from its link, so that the first is not lost.
    if (mine && carried && mine.token !== carried.token) return setAdmitted({ held: carried });
    const seat = mine ?? carried;
    if (!seat) return;
    const held = { commitment: value[0].commitment, ...seat, gone: false };
    holdSeat(held);
    history.replaceState(null, "", roomAddress(code));
    setAdmitted({ held });
  }, [value, known]);
  if (!value) return <Waiting error={error} />;
  const [room, games] = value;
  const game = games.find(({ id }) => id === room.game);
  if (admitted) return <Inside room={room} game={game} held={admitted.held} />;
  return known || watching || (token && isToken(token)) ? <Waiting /> : <Door room={room} game={game} />;
}

function Inside({
  room: { code },
  game,
  held,
}: {
  room: RoomFacts;
  game: GameFacts | undefined;
  held: HeldSeat | undefined;
}) {
  const [live] = useState(() => {
    const name = nameAtTable();
    if (!held) return new LiveRoom(code, { name, role: "spectator" });
    const entropy = held.entropy ?? newToken();
    return new LiveRoom(code, {
      name,
      role: "player",
      token: held.token,
      entropy,
      profile: profileKey.value,
    });
  });
  useEffect(() => () => live.close(), [live]);
  const [view, refusal] = [live.view.value, live.refusal.value];
  useEffect(() => {
    const unseated = refusal?.code === "removed" || refusal?.code === "room_full";
    if (unseated && seatIn(code)?.token === held?.token) forgetSeat(code);
  }, [refusal]);
  const hash = view?.room.pack;
  const { value: file, error } = useLoaded(hash, async () => (hash ? api.pack(hash) : undefined));
  if (refusal || !view || !file) return <Waiting error={refusal ?? error} />;
  return <Room live={live} view={view} game={game} file={file} />;
}
