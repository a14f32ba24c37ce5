import "./tournament.css";
import { eventAddress } from "../protocol/addresses";
import type { InRoom } from "../room/in-room";
import { Icon } from "../ui/Icon";
import { Link } from "../ui/Link";
import { isWaiting, useAwaiting, useFollowing, useSummons } from "./following";
import { TimeToGetReady } from "./TimeToGetReady";
import { say, statusWords } from "./words";

const useOwnEvent = (code: string) => useFollowing(code, (view, you) => !isWaiting(view, you)).followed;

/** Draws nothing, and takes her to her table when a round starts. */
export function Usher({ code }: { code: string }) {
  useSummons(useOwnEvent(code)?.you);
  return null;
}

/** In a room of an event: which table this is, what comes next, and the way back. */
export function EventTable({ live, view: { room }, texts }: Pick<InRoom, "live" | "view" | "texts">) {
  const { code = "", name, round, table, called_off } = room.event ?? {};
  const followed = useOwnEvent(code);
  useSummons(followed?.you, room.code);
  useAwaiting(followed);
  // The organiser may have settled a table whose match never began.
  const settled = live.seat !== undefined && followed !== undefined && followed.you.room !== room.code;
  const done = called_off || room.phase === "over" || (settled && followed.view.phase !== "playing");
  const unready = !done && room.phase === "lobby" && live.seat && !room.members[live.seat]?.ready;
  const shown = followed?.view.shown;
  const open = shown?.tables.some((each) => each.code === room.code && !each.result);
  const noShowAt = open && !done && room.phase === "lobby" && shown?.no_show_at;
  return (
    <div class={done ? "event-table done" : "event-table"}>
      <p class="small">
        <b>{say("table.of", { name, round, table })}</b>
      </p>
      <p role="status">
        {texts.sentences([
          called_off && say("table.called_off"),
          unready ? say("table.ready") : noShowAt && live.seat ? say("table.awaiting") : "",
          done && followed?.you.status && !followed.you.room && statusWords(followed.view, followed.you),
        ])}
      </p>
      {noShowAt && <TimeToGetReady at={noShowAt} />}
      <Link class={done ? "button primary" : "button small"} to={eventAddress(code)}>
        <Icon name="crown" />
        {say(done ? "standings.back" : "standings")}
      </Link>
    </div>
  );
}
