import { Sprite } from "../art/Art";
import { drawnUnit, statusArt, unitArt } from "../art/catalogue";
import { middleOf } from "../squares";
import { useTable } from "../table";
import { livingUnits, type Square, type Unit } from "../view";

/** Heroes stand on round bases and the master's side on spiked ones. */
const BASES = {
  heroes: "M-19 0a19 19 0 1 0 38 0a19 19 0 1 0-38 0z",
  master: "M-19-19l10 3 9-4 9 4 10-3-3 10 4 9-4 9 3 10h-38l3-10-4-9 4-9z",
};
const LUNGE = 0.45;
const BAR = 36;

interface Props {
  id: string;
  unit: Unit;
  /** It is its side's turn. */
  active: boolean;
  lungingAt: Square | undefined;
}

export function Token({ id, unit, active, lungingAt }: Props) {
  const { cards, name, shown } = useTable();
  const [x, y] = middleOf(unit.at);
  const [toX, toY] = middleOf(lungingAt || unit.at);
  const transform = `translate(${x + (toX - x) * LUNGE}px, ${y + (toY - y) * LUNGE}px)`;
  const hasTwin = livingUnits(shown).some(([other, { kind }]) => other !== id && kind === unit.kind);
  const health = unit.hp / unit.max_hp;
  return (
    <g
      class={`dd-token dd-${unit.side}${active && unit.acted ? " dd-spent" : ""}`}
      style={{ transform }}
      data-token={id}
    >
      <path class="dd-base" d={BASES[unit.side]} />
      <g class="dd-figure">
        <Sprite of={unitArt(unit.kind, cards)} x={-17} y={-19.5} size={34} />
        {!drawnUnit(unit.kind) && !cards.pictures.has(unit.kind) && (
          <text class="dd-tag" y="-2">
            {[...name(id)].slice(0, 2).join("")}
          </text>
        )}
      </g>
      <rect class="dd-wound" x="-19" y="15" width="38" height="5" rx="2" />
      <rect
        class={health > 1 / 3 ? "dd-health" : "dd-health dd-low"}
        x="-18"
        y="16"
        width={BAR * health}
        height="3"
        rx="1.5"
      />
      <text class="dd-points" data-view={`units.${id}.hp`} x="19" y="9.5">
        {unit.hp}
      </text>
      {hasTwin && (
        <text class="dd-tag dd-number" x="-14.5" y="9.5">
          {id.split("#")[1]}
        </text>
      )}
      {Object.keys(unit.statuses).map((status, index, all) => (
        <Sprite
          key={status}
          of={statusArt(status)}
          x={8}
          y={-21 + index * Math.min(12, 22 / all.length)}
          size={14}
        />
      ))}
      {active && unit.steps > 0 && !unit.acted && (
        <g class="dd-steps">
          <rect x="-20" y="-20" width={unit.steps > 9 ? 20 : 14} height="14" rx="3" />
          <text x={unit.steps > 9 ? -10 : -13} y="-13">
            {unit.steps}
          </text>
        </g>
      )}
      {active && unit.acted && (
        <g class="dd-done">
          <circle cx="-14" cy="-14" r="6" />
          <path d="M-17-14l2.2 2.5 3.8-5" />
        </g>
      )}
    </g>
  );
}
