import { t } from "../../device/settings";
import type { ClockSetting } from "../../protocol/types";
import { Select } from "../../ui/fields";

const PACES = [1, 2, 3, 4, 5, 6, 7];
const CLOCKS: ClockSetting[] = [
  { bank: 180, increment: 10 },
  { bank: 300, increment: 15 },
  { bank: 600, increment: 20 },
  { bank: 1200, increment: 30 },
  { bank: 3600, increment: 60 },
];

interface Timing {
  pace?: number | null;
  clock?: ClockSetting | null;
}

export const paceWords = (days: number) => t(days === 1 ? "web.pace.day" : "web.pace.days", { days });
export const slowPaces = () => PACES.map((days) => [days, paceWords(days)] as const);

export function clockWords({ bank, increment = 0 }: ClockSetting): string {
  return t("web.clock.setting", { minutes: Math.round(bank / 6) / 10, seconds: increment });
}

/** What a slow room asks of its players. */
export function PaceNote({ pace }: Timing) {
  if (!pace) return null;
  return (
    <p class="pace-note small">
      <span class="badge indigo">{paceWords(pace)}</span> {t("web.pace.about")}
    </p>
  );
}

/** A room has a pace or a clock, so the clock is offered only while it is live. */
export function TimeFields(props: Timing & { onChange: (timing: Timing) => void }) {
  const { pace = null, clock = null, onChange } = props;
  const preset = CLOCKS.find(({ bank, increment }) => bank === clock?.bank && increment === clock.increment);
  const clocks = clock && !preset ? [clock, ...CLOCKS] : CLOCKS;
  return (
    <>
      <Select<number | null>
        label={t("web.pace")}
        options={[[null, t("web.pace.live")], ...slowPaces()]}
        value={pace}
        onChange={(chosen) => onChange({ pace: chosen, clock: null })}
      />
      {!pace && (
        <Select<ClockSetting | null>
          label={t("web.clock")}
          options={[[null, t("web.clock.none")], ...clocks.map((each) => [each, clockWords(each)] as const)]}
          value={preset ?? clock}
          onChange={(chosen) => onChange({ clock: chosen })}
        />
      )}
    </>
  );
}
