import { useEffect, useState } from "preact/hooks";
import { t } from "../device/settings";
import { Deadline, momentWords } from "../room/match/Deadline";
import { say } from "./words";

const HOUR = 3600;
const LOW_SECONDS = 60;

/** Counts down to the moment when whoever is not ready forfeits. The server alone decides when it has come. */
export function TimeToGetReady({ at }: { at: number }) {
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, Math.floor((at - Date.now()) / 1000));
  return (
    <p class="time-to-get-ready">
      {say("table.wait")}{" "}
      {left >= HOUR ? (
        <Deadline at={at} />
      ) : (
        <span
          class={left < LOW_SECONDS ? "clock running low" : "clock running"}
          role="timer"
          title={t("web.deadline", { when: momentWords(at) })}
        >
          {Math.floor(left / 60)}:{String(left % 60).padStart(2, "0")}
        </span>
      )}
    </p>
  );
}
