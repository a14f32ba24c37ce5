import { type ComponentProps, useMemo } from "#tools";

import type { Player } from "../playback/player";
import { boundsOf, CELL } from "../squares";
import { useTable } from "../table";
import { type Dungeon, livingUnits } from "../view";
import { useCamera } from "./camera";
import { Effects, Pings } from "./Effects";
import { Floor, Pieces } from "./Floor";
import { Grid } from "./Grid";
import { Overlay, Underlay } from "./Highlights";
import { Token } from "./Token";

/** Room around the squares: for the ruler before them, and for the wall after. */
const [LEAD, TAIL] = [19, 7];

interface Props extends Omit<ComponentProps<typeof Grid>, "bounds" | "style"> {
  dungeon: Dungeon;
  player: Player;

  zoomed: boolean;
}

export function DungeonMap({ dungeon, player, zoomed, ...grid }: Props) {
  const { shown, intent } = useTable();
  const margin = intent.tool === "sheets" ? dungeon.sheet_size : 0;
  const bounds = boundsOf(dungeon, margin);
  const floor = useMemo(() => <Floor dungeon={dungeon} bounds={bounds} />, [dungeon.sheets.join(), margin]);
  const [left, top] = [(bounds.columns[0] ?? 0) * CELL - LEAD, (bounds.rows[0] ?? 0) * CELL - LEAD];
  const [width, height] = [
    bounds.columns.length * CELL + LEAD + TAIL,
    bounds.rows.length * CELL + LEAD + TAIL,
  ];
  const inset = [LEAD / height, TAIL / width, TAIL / height, LEAD / width].map((part) => `${100 * part}%`);
  const lunge = player.beat.value?.lunge;
  const cave = useCamera(player, zoomed);
  return (
    <div ref={cave} class={zoomed ? "dd-cave dd-zoomed" : "dd-cave"}>
      <div class="dd-map" style={{ "--across": width / CELL, "--down": height / CELL }}>
        <svg viewBox={`${left} ${top} ${width} ${height}`} aria-hidden="true">
          {floor}
          <Underlay marks={grid.marks} trails={player.trails.value} />
          <Pieces game={shown} />
          <g>
            {livingUnits(shown).map(([id, unit]) => (
              <Token
                key={id}
                id={id}
                unit={unit}
                active={shown.phase === unit.side}
                lungingAt={lunge?.unit === id ? lunge.at : undefined}
              />
            ))}
          </g>
          <Overlay marks={grid.marks} />
          <Effects player={player} />
          <Pings />
        </svg>
        <Grid {...grid} bounds={bounds} style={{ inset: inset.join(" ") }} />
      </div>
    </div>
  );
}
