import { useState } from "preact/hooks";
import { commonTexts, t } from "../device/settings";
import { Check } from "../ui/fields";
import { failure, noticesOn, obstacle, turnOff, turnOn } from "./push";

function failureWords(): string {
  const cause = failure.value;
  if (cause === "service") return t("web.notices.service");
  return cause ? commonTexts.value.error(cause.code, cause.message, cause.facts) : "";
}

/** Turns pushes to this device on or off, or says why there can be none. */
export function NoticeSwitch() {
  const [turningOn, setTurningOn] = useState(false);
  const change = (on: boolean) => {
    if (turningOn) return;
    setTurningOn(on);
    void (on ? turnOn() : turnOff()).finally(() => setTurningOn(false));
  };
  const why = obstacle.value;
  return (
    <fieldset class="field" data-notices disabled={!!why} aria-busy={turningOn}>
      <Check label={t("web.notices")} checked={noticesOn.value || turningOn} onChange={change} />
      <p class={failure.value && !why ? "problem small" : "muted small"} aria-live="polite">
        {why
          ? t(`web.notices.${why}`)
          : turningOn
            ? t("web.notices.asking")
            : failureWords() || t("web.notices.about")}
      </p>
    </fieldset>
  );
}
