import "./room.css";
import { useEffect, useState } from "preact/hooks";
import { useBoard } from "../board/loader";
import { nameAtTable, profileKey } from "../device/identity";
import { go } from "../device/navigation";
import { forgetSeat, type HeldSeat, heldSeats, noteOfSeat, seatIn } from "../device/seats";
import { eventAddress, ROOT, roomAddress } from "../protocol/addresses";
import { api } from "../protocol/api";
import { type Invitation, isToken, newToken } from "../protocol/codes";
import { Refused } from "../protocol/refused";
import type { GameFacts, RoomFacts } from "../protocol/types";
import { useLoaded, Waiting } from "../ui/loading";
import { LiveRoom } from "./live-room";
import { JoinRoom } from "./lobby/JoinRoom";
import { profileHasSeat, resumed, settleIn } from "./own-seat";
import { Room } from "./Room";

const TRIES_IN_SILENCE = 4;

/** The refusals which say that a token opens no seat. */
const UNSEATED = new Set(["removed", "room_full", "no_seat", "key_replaced"]);

/** Decides who comes in as what: a seat held here, by the profile or by the link, a spectator, or a newcomer. */
export function RoomPage({ invitation, watching }: { invitation: Invitation; watching: boolean }) {
  const { code, token } = invitation;
  const carried = token && isToken(token) ? { code, token } : undefined;
  const { value, error } = useLoaded(code, () => {
    // The server has kept the seat of a quick match or a rematch for its token.
    const settled = watching || carried || seatIn(code)?.seat || seatIn(code)?.eager;
    // The room is asked for first, so that its commitment is fixed before the server hears our entropy.
    return Promise.all([api.room(code), api.games(), !settled && profileHasSeat(code)]);
  });
  const [admitted, setAdmitted] = useState<{ held?: HeldSeat }>();
  const known = heldSeats.value.some((held) => held.code === code);
  useEffect(() => {
    if (!value || admitted) return;
    if (watching) return setAdmitted({});
    const [room, , ofProfile] = value;
    const mine = seatIn(code);
    // A second seat in one room is played from its link, so that the first is not lost.
    if (mine && carried && mine.token !== carried.token) return setAdmitted({ held: carried });
    // "Join" on a second device must not seat her against herself.
    const seat = ofProfile && !mine?.seat ? resumed(code, mine) : (mine ?? carried);
    if (!seat) return;
    history.replaceState(null, "", roomAddress(code));
    setAdmitted({ held: settleIn(seat, room) });
  }, [value, known]);
  if (!value) return <Waiting error={error} />;
  const [room, games, ofProfile] = value;
  const game = games.find(({ id }) => id === room.game);
  if (!admitted)
    return known || watching || carried || ofProfile ? <Waiting /> : <JoinRoom room={room} game={game} />;
  const { held } = admitted;
  const resume = () => setAdmitted({ held: settleIn(resumed(code, seatIn(code) ?? held), room) });
  return <ConnectedRoom key={held?.token} room={room} game={game} held={held} onResume={resume} />;
}

function ConnectedRoom({
  room: { code },
  game,
  held,
  onResume,
}: {
  room: RoomFacts;
  game: GameFacts | undefined;
  held: HeldSeat | undefined;
  /** Its token opens nothing, but the profile has a seat here. */
  onResume: () => void;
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
      resume: held.resume,
    });
  });
  useEffect(() => () => live.close(), [live]);
  const [view, refusal] = [live.view.value, live.refusal.value];
  const unseated = held !== undefined && UNSEATED.has(refusal?.code ?? "");
  const { value: resumable, error: unanswered } = useLoaded(refusal, async () => {
    if (!unseated || live.leaving || !(await profileHasSeat(code))) return false;
    // A resume that this very key was refused would be refused again.
    return !held.resume || held.profile !== profileKey.peek();
  });
  useEffect(() => {
    if (!unseated || resumable === undefined) return;
    if (resumable) return onResume();
    if (seatIn(code)?.token === held.token) {
      // She may pair again, and the dice can then still be checked.
      if (refusal?.facts?.variant === "key_replaced") noteOfSeat(code, { gone: true });
      else forgetSeat(code);
    }
    if (live.leaving) go(ROOT.href);
    // Whoever was not ready in time has lost the seat, and the event's page tells her so.
    else if (view?.room.event) go(eventAddress(view.room.event.code), "replaceState");
  }, [refusal, resumable]);
  const hash = view?.room.pack;
  const { value: file, error } = useLoaded(hash, async () => (hash ? api.pack(hash) : undefined));
  const blocked = live.failures.value >= TRIES_IN_SILENCE ? new Refused("no_socket") : undefined;
  const { loading } = useBoard(game?.board);
  if (unseated && resumable !== false) return <Waiting error={unanswered} />;
  if (refusal || !view || !file || loading)
    return <Waiting error={live.leaving ? undefined : (refusal ?? error ?? blocked)} />;
  return <Room live={live} view={view} game={game} file={file} />;
}
