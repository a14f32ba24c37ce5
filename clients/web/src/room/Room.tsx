import { useEffect, useMemo, useRef } from "preact/hooks";
import { tellsTo } from "../board/boards";
import { nameAtTable, playerName } from "../device/identity";
import { go } from "../device/navigation";
import { holdNewSeat, noteOfSeat, seatIn } from "../device/seats";
import { language } from "../device/settings";
import { roomAddress, watchAddress } from "../protocol/addresses";
import { choicesOf } from "../protocol/choices";
import { Texts } from "../protocol/texts";
import type { GameFacts, PackFile, RoomView, View } from "../protocol/types";
import { useAttention } from "./attention";
import { Lobby } from "./Lobby";
import { Announcer } from "./Log";
import type { LiveRoom } from "./live-room";
import { Table } from "./Table";

const TYPING_PAUSE_MS = 700;

/** What every part of a room's screen is given. */
export interface InRoom {
  live: LiveRoom;
  view: View;
  texts: Texts;
  game: GameFacts | undefined;
  file: PackFile;
}

export function useTexts(entries: PackFile["texts"], members: RoomView["members"]): Texts {
  const spoken = language.value;
  return useMemo(() => {
    const names = Object.entries(members).map(([seat, { name }]) => [seat, name]);
    return new Texts(spoken, entries, Object.fromEntries(names));
  }, [spoken, entries, members]);
}

export function followRematch({ identity: { token } }: LiveRoom, next: string): void {
  if (token && !seatIn(next)) holdNewSeat(next, { token, eager: true });
  go(token ? roomAddress(next) : watchAddress(next));
}

export function Room(props: Omit<InRoom, "texts">) {
  const { live, view, file } = props;
  const { code, phase, seats, members, next } = view.room;
  const texts = useTexts(file.texts, members);
  const ours = () => live.seat !== undefined && seatIn(code)?.token === live.identity.token;
  useAttention(live, view, texts);

  useEffect(() => {
    if (!ours()) return;
    const arriving = seatIn(code)?.seat === undefined;
    const amongBots = seats.every((seat) => seat === live.seat || members[seat]?.bot);
    noteOfSeat(code, {
      seat: live.seat,
      over: phase === "over",
      ...(arriving && amongBots && { eager: true }),
    });
  }, [phase]);

  useEffect(() => {
    const [ready] = choicesOf(view.prompt, { kind: "ready" });
    if (phase !== "lobby" || !ready || !ours() || !seatIn(code)?.eager) return;
    live.act(view.prompt?.id, ready.do);
    noteOfSeat(code, { eager: false });
  }, [view.prompt]);

  const typedName = playerName.value;
  const nameSent = useRef(typedName);
  useEffect(() => {
    if (typedName === nameSent.current || !live.seat || live.leaving) return;
    const timer = setTimeout(() => {
      nameSent.current = typedName;
      live.rename(nameAtTable());
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typedName, live.leaving]);

  const nextOnArrival = useRef(next);
  useEffect(() => {
    if (next && next !== nextOnArrival.current && live.seat) followRematch(live, next);
  }, [next]);

  const prompt = live.busy.value ? undefined : view.prompt;
  return (
    <div
      class="room"
      data-phase={phase}
      data-prompt={prompt?.id}
      data-prompt-key={prompt?.key}
      data-online={live.online.value}
    >
      {phase === "lobby" ? <Lobby {...props} texts={texts} /> : <Table {...props} texts={texts} />}
      <Announcer feed={live.feed} texts={texts} tells={tellsTo(view, file, live.seat)} />
    </div>
  );
}
