import { Sprite } from "../art/Art";
import { drawnUnit, statusArt, unitArt } from "../art/catalogue";
import { middleOf } from "../squares";
import { useTable } from "../table";
import type { Square, Unit } from "../view";

/** Heroes stand on round bases and the master's side on spiked ones. */
const BASES = {
  heroes: "M-18 0a18 18 0 1 0 36 0a18 18 0 1 0-36 0z",
  master: "M-18-18l9 3 9-4 9 4 9-3-3 9 4 9-4 9 3 9h-36l3-9-4-9 4-9z",
};
const LUNGE = 0.45;
const BAR = 32;

interface Props {
  id: string;
  unit: Unit;
  /** It is its side's turn. */
  active: boolean;
  lungingAt: Square | undefined;
}

export function Token({ id, unit, active, lungingAt }: Props) {
  const { pack, name } = useTable();
  const [x, y] = middleOf(unit.at);
  const [toX, toY] = middleOf(lungingAt || unit.at);
  const transform = `translate(${x + (toX - x) * LUNGE}px, ${y + (toY - y) * LUNGE}px)`;
  const number = id.split("#")[1];
  const health = unit.hp / unit.max_hp;
  return (
    <g
      class={`dd-token dd-${unit.side}${active && unit.acted ? " dd-spent" : ""}`}
      style={{ transform }}
      data-token={id}
    >
      <path class="dd-base" d={BASES[unit.side]} />
      <g class="dd-figure">
        <Sprite of={unitArt(unit.kind, pack)} x={-18} y={-22} size={36} />
        {!drawnUnit(unit.kind) && (
          <text class="dd-tag" y="5">
            {[...name(id)].slice(0, 2).join("")}
          </text>
        )}
      </g>
      <rect class="dd-gauge" x={-BAR / 2 - 1} y="12" width={BAR + 2} height="7" rx="2.5" />
      <rect
        class={health > 1 / 3 ? "dd-health" : "dd-health dd-low"}
        x={-BAR / 2}
        y="13"
        width={BAR * health}
        height="5"
        rx="1.5"
      />
      <text class="dd-tag" x="0" y="15.5">
        {unit.hp}
      </text>
      {number && (
        <text class="dd-tag dd-number" x="-15" y="6">
          {number}
        </text>
      )}
      {Object.keys(unit.statuses).map((status, index, all) => (
        <Sprite
          key={status}
          of={statusArt(status)}
          x={8}
          y={-21 + index * Math.min(12, 34 / all.length)}
          size={14}
        />
      ))}
      {active && unit.steps > 0 && !unit.acted && (
        <g class="dd-steps">
          <rect x="-20" y="-21" width="13" height="13" rx="3" />
          <text x="-13.5" y="-14.5">
            {unit.steps}
          </text>
        </g>
      )}
      {active && unit.acted && <path class="dd-done" d="M-18-14l3 3 6-7" />}
    </g>
  );
}
