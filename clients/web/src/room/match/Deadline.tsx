import { useEffect, useState } from "preact/hooks";
import { language, t } from "../../device/settings";
import { Icon } from "../../ui/Icon";

const REDRAW_MS = 20_000;
const LOW_MINUTES = 180;

/** In the reader's own time zone. */
export const momentWords = (at: number) =>
  new Date(at).toLocaleString(language.value, {
    weekday: "short",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });

/** The time left until `at`, rounded down. The server alone decides when a deadline is missed. */
export function Deadline({ at }: { at: number }) {
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw(Date.now()), REDRAW_MS);
    return () => clearInterval(timer);
  }, []);
  const minutes = Math.max(0, Math.floor((at - Date.now()) / 60_000));
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  const low = minutes < LOW_MINUTES;
  const variant = days ? "days" : hours ? "hours" : undefined;
  return (
    <time
      class={low ? "clock deadline running low" : "clock deadline running"}
      dateTime={new Date(at).toISOString()}
      title={t("web.deadline", { when: momentWords(at) })}
    >
      <Icon name={low ? "warning" : "clock"} />
      {t("web.deadline.left", { variant, days, hours: hours % 24, minutes })}
    </time>
  );
}
