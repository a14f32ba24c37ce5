import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { nameInRoom } from "../device/identity";
import { noteOfSeat, seatIn } from "../device/seats";
import { calledOff } from "../home/queue";
import { choicesOf } from "../protocol/choices";
import { isRated } from "../results/Rated";
import { followRematch, type InRoom, useTexts } from "./in-room";
import { Lobby } from "./lobby/Lobby";
import { useAttention } from "./match/attention";
import { Match } from "./match/Match";
import { Recap } from "./match/Recap";
import { useRoomReloadHold } from "./reload-hold";
import { Announcer } from "./talk/Log";
import { belongsInLog } from "./talk/log-lines";

export function Room(props: Omit<InRoom, "texts">) {
  const { live, view, file } = props;
  const { code, phase, seats, members, next, rematch = {}, requeue } = view.room;
  const texts = useTexts(file.texts, members);
  live.texts = texts;
  const ours = () => live.seat !== undefined && seatIn(code)?.token === live.identity.token;
  useAttention(live, view, texts);
  useRoomReloadHold(live, view);
  useLayoutEffect(() => {
    nameInRoom.value = live.name;
    return () => {
      nameInRoom.value = undefined;
    };
  }, [live]);

  useEffect(() => {
    if (!ours()) return;
    const arriving = seatIn(code)?.seat === undefined;
    const amongBots = seats.every((seat) => seat === live.seat || members[seat]?.bot);
    noteOfSeat(code, {
      seat: live.seat,
      over: phase === "over",
      practice: view.room.practice,
      winners: view.outcome?.winners,
      ...(phase !== "lobby" && { rated: isRated(view.room) }),
      ...(arriving && amongBots && { eager: true }),
    });
  }, [phase, live.seat]);

  useEffect(() => {
    const [ready] = choicesOf(view.prompt, { kind: "ready" });
    if (phase !== "lobby" || requeue || !ready || !ours() || !seatIn(code)?.eager) return;
    if (!view.room.rated || seatIn(code)?.rated) live.act(view.prompt?.id, ready.do);
    noteOfSeat(code, { eager: false });
  }, [view.prompt]);

  const nextOnArrival = useRef(next);
  useEffect(() => {
    // Someone who was gone and never asked decides for herself whether to follow.
    const asked = live.seat !== undefined && live.seat in rematch;
    if (next && next !== nextOnArrival.current && asked) followRematch(live, next);
  }, [next]);

  useEffect(() => {
    const { token } = live.identity;
    if (!requeue || !token || !live.online.value) return;
    if (!live.leaving)
      calledOff.value = {
        game: view.room.game,
        token,
        side: seatIn(code)?.wishedSide,
        rated: seatIn(code)?.rated,
        again: code,
      };
    live.leave();
  }, [requeue, live.online.value]);

  const recap = live.recap.value;
  const match = recap ? <Recap {...props} texts={texts} recap={recap} /> : <Match {...props} texts={texts} />;
  const prompt = live.busy.value ? undefined : view.prompt;
  return (
    <div
      class="room"
      data-phase={phase}
      data-prompt={prompt?.id}
      data-prompt-key={prompt?.key}
      data-online={live.online.value}
    >
      {phase === "lobby" ? <Lobby {...props} texts={texts} /> : match}
      <Announcer feed={live.feed} texts={texts} includes={belongsInLog(file, live.seat)} />
    </div>
  );
}
