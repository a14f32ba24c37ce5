import { useEffect, useRef } from "preact/hooks";
import { noteOfSeat, seatIn } from "../device/seats";
import { choicesOf } from "../protocol/choices";
import { useAttention } from "./attention";
import { followRematch, type InRoom, useTexts } from "./in-room";
import { Lobby } from "./Lobby";
import { Announcer } from "./Log";
import { belongsInLog } from "./log-lines";
import { Match } from "./Match";

export function Room(props: Omit<InRoom, "texts">) {
  const { live, view, file } = props;
  const { code, phase, seats, members, next } = view.room;
  const texts = useTexts(file.texts, members);
  live.texts = texts;
  const ours = () => live.seat !== undefined && seatIn(code)?.token === live.identity.token;
  useAttention(live, view, texts);

  useEffect(() => {
    if (!ours()) return;
    const arriving = seatIn(code)?.seat === undefined;
    const amongBots = seats.every((seat) => seat === live.seat || members[seat]?.bot);
    noteOfSeat(code, {
      seat: live.seat,
      waiting: phase === "lobby",
      over: phase === "over",
      winners: view.outcome?.winners,
      ...(arriving && amongBots && { eager: true }),
    });
  }, [phase]);

  useEffect(() => {
    const [ready] = choicesOf(view.prompt, { kind: "ready" });
    if (phase !== "lobby" || !ready || !ours() || !seatIn(code)?.eager) return;
    live.act(view.prompt?.id, ready.do);
    noteOfSeat(code, { eager: false });
  }, [view.prompt]);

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
      {phase === "lobby" ? <Lobby {...props} texts={texts} /> : <Match {...props} texts={texts} />}
      <Announcer feed={live.feed} texts={texts} includes={belongsInLog(file, live.seat)} />
    </div>
  );
}
