import { useEffect, useState } from "preact/hooks";
import { commonTexts, t } from "../../device/settings";
import type { RoomView } from "../../protocol/types";
import { Icon } from "../../ui/Icon";
import type { LiveRoom } from "../live-room";

const LOW_SECONDS = 20;

/** Counts down from the server's last word. The server alone decides when time is up. */
export function Clock({ live, room, seat }: { live: LiveRoom; room: RoomView; seat: string }) {
  const [, redraw] = useState(0);
  const reading = live.clocks.value[seat];
  const clock = room.clocks?.[seat];
  const running = clock?.running && live.online.value;
  useEffect(() => {
    const timer = running ? setInterval(() => redraw(performance.now()), 250) : undefined;
    return () => clearInterval(timer);
  }, [running]);
  if (!clock || !reading) return null;
  const left = Math.max(
    0,
    Math.ceil((reading.left - (clock.running ? performance.now() - reading.at : 0)) / 1000),
  );
  const low = left < LOW_SECONDS;
  return (
    <span
      class={`clock${running ? " running" : ""}${low ? " low" : ""}`}
      role="timer"
      title={t("web.clock.of", { name: commonTexts.value.name(room.members[seat]?.name ?? "") })}
    >
      {running && <Icon name={low ? "warning" : "clock"} />}
      {Math.floor(left / 60)}:{String(left % 60).padStart(2, "0")}
    </span>
  );
}
