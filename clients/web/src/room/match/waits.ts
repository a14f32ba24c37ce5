import { language, t } from "../../device/settings";

/** One of the room's waits in words. A room that was made before it had its own does not tell them. */
export function waitWords(seconds: number | undefined): string {
  if (seconds === undefined) return t("web.wait.unknown");
  const [amount, unit] = seconds % 60 === 0 ? [seconds / 60, "minute"] : [seconds, "second"];
  return amount.toLocaleString(language.value, { style: "unit", unit, unitDisplay: "long" });
}
