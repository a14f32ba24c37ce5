import "./room.css";
import { useEffect, useState } from "preact/hooks";
import { useBoard } from "../board/loader";
import { nameAtTable, profileKey } from "../device/identity";
import { go } from "../device/navigation";
import { forgetSeat, type HeldSeat, heldSeats, holdSeat, seatIn } from "../device/seats";
import { ROOT, roomAddress } from "../protocol/addresses";
import { api } from "../protocol/api";
import { type Invitation, isToken, newToken } from "../protocol/codes";
import { Refused } from "../protocol/refused";
import type { GameFacts, RoomFacts } from "../protocol/types";
import { useLoaded, Waiting } from "../ui/loading";
import { JoinRoom } from "./JoinRoom";
import { LiveRoom } from "./live-room";
import { Room } from "./Room";

const TRIES_IN_SILENCE = 4;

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
    const seat: HeldSeat | undefined = mine ?? carried;
    if (!seat) return;
    const { commitment, phase } = value[0];
    const early = seat.commitment ? seat.early : phase === "lobby";
    // A carried seat keeps the unlocks of the device that sat down, and a match those of the key it began with.
    const profile = phase === "lobby" && seat.entropy && !seat.carried ? profileKey.peek() : seat.profile;
    // A match that began before this device first came, with a bot in her seat, has none of its entropy.
    const entropy = seat.commitment || early ? seat.entropy : undefined;
    const held = { commitment, ...seat, early, entropy, profile, gone: false };
    holdSeat(held);
    history.replaceState(null, "", roomAddress(code));
    setAdmitted({ held });
  }, [value, known]);
  if (!value) return <Waiting error={error} />;
  const [room, games] = value;
  const game = games.find(({ id }) => id === room.game);
  if (admitted) return <ConnectedRoom room={room} game={game} held={admitted.held} />;
  return known || watching || (token && isToken(token)) ? <Waiting /> : <JoinRoom room={room} game={game} />;
}

function ConnectedRoom({
  room: { code },
  game,
  held,
}: {
  room: RoomFacts;
  game: GameFacts | undefined;
  held: HeldSeat | undefined;
}) {
  const [live] = useState(() => {
    if (!held) return new LiveRoom(code, { name: nameAtTable(), role: "spectator" });
    // An empty name keeps the seat's own, which another device may have given.
    const newcomer = held.entropy && !held.seat && !held.eager;
    const name = newcomer ? nameAtTable() : "";
    const entropy = held.entropy ?? newToken();
    return new LiveRoom(code, {
      name: (!held.seat && held.name) || name,
      role: "player",
      token: held.token,
      entropy,
      profile: held.profile,
    });
  });
  useEffect(() => () => live.close(), [live]);
  const [view, refusal] = [live.view.value, live.refusal.value];
  useEffect(() => {
    const unseated = refusal?.code === "removed" || refusal?.code === "room_full";
    if (unseated && seatIn(code)?.token === held?.token) forgetSeat(code);
    if (unseated && live.leaving) go(ROOT.href);
  }, [refusal]);
  const hash = view?.room.pack;
  const { value: file, error } = useLoaded(hash, async () => (hash ? api.pack(hash) : undefined));
  const blocked = live.failures.value >= TRIES_IN_SILENCE ? new Refused("no_socket") : undefined;
  const { loading } = useBoard(game?.board);
  if (refusal || !view || !file || loading)
    return <Waiting error={live.leaving ? undefined : (refusal ?? error ?? blocked)} />;
  return <Room live={live} view={view} game={game} file={file} />;
}
