import { t } from "../device/settings";
import { percent, type Series } from "./series";

/** Luck and choice differ in shape, and a costly decision has its number. */
export interface Mark {
  step: number;
  kind: "luck" | "choice" | "mistake";
  number?: number;
}

interface Props {
  series: Series[];
  /** The line that carries the marks. */
  own: Series;
  marks: Mark[];
  step: number;
  goTo: (step: number) => void;
}

const SNAP_PX = 10;
/** A numbered mark's size on a phone, in hundredths of the plot. */
const [WIDE, TALL] = [8, 18];

/** Moves a number up or down where it would cover an earlier one. */
function spread(marks: (Mark & { left: number; top: number })[]) {
  const numbers: typeof marks = [];
  for (const mark of marks.filter((each) => each.number)) {
    const near = numbers.filter(({ left }) => Math.abs(left - mark.left) < WIDE);
    const tops = [0, -1, 1, -2, 2, -3, 3, -4, 4].map((rows) => mark.top + rows * (TALL + 1));
    const free = (top: number) =>
      top >= 0 && top <= 100 && near.every((each) => Math.abs(each.top - top) >= TALL);
    numbers.push({ ...mark, top: tops.find(free) ?? mark.top });
  }
  return [...marks.filter((each) => !each.number), ...numbers];
}

export function Graph({ series, own, marks, step, goTo }: Props) {
  const last = Math.max(1, own.chances.length - 1);
  const across = (at: number) => (100 * at) / last;
  const down = (chance = 0) => 100 - 100 * chance;
  const placed = marks.map((mark) => ({
    ...mark,
    left: across(mark.step),
    top: down(own.chances[mark.step]),
  }));
  const press = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const at = Math.min(last, Math.max(0, ((event.clientX - left) / width) * last));
    const [nearest] = marks.map((mark) => mark.step).sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
    const snaps = nearest !== undefined && (Math.abs(nearest - at) * width) / last <= SNAP_PX;
    goTo(snaps ? nearest : Math.round(at));
  };
  return (
    <figure class="review-graph">
      <div class="review-scale" aria-hidden="true">
        <span>100%</span>
        <span>50%</span>
        <span>0%</span>
      </div>
      <div
        class="review-plot"
        role="img"
        aria-label={t("web.review.chances")}
        onPointerDown={press}
        onPointerMove={(event) => event.buttons === 1 && press(event)}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="review-rule" d="M0 0H100M0 50H100M0 100H100" />
          {series.map((each, place) => (
            <polyline
              key={each.label}
              class={`review-line line-${place % 4}${each === own ? " own" : ""}`}
              points={each.chances.map((chance, at) => `${across(at)},${down(chance)}`).join(" ")}
            />
          ))}
          <path class="review-cursor" d={`M${across(step)} 0V100`} />
        </svg>
        {spread(placed).map((mark) => (
          <span
            key={`${mark.kind} ${mark.step}`}
            class={`review-mark ${mark.kind}`}
            style={{ left: `${mark.left}%`, top: `${mark.top}%` }}
          >
            {mark.number}
          </span>
        ))}
      </div>
      <figcaption class="small">
        {series.map((each, place) => (
          <span key={each.label}>
            <svg viewBox="0 0 24 4" aria-hidden="true">
              <path class={`review-line own line-${place % 4}`} d="M0 2H24" />
            </svg>
            <bdi>{each.label}</bdi> <b>{percent(each.chances[step])}%</b>
          </span>
        ))}
        {(["luck", "choice"] as const).map((kind) => (
          <span key={kind}>
            <span class={`review-mark ${kind}`} /> {t(`web.review.${kind}`)}
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
