import { Button, type ComponentProps, useLayoutEffect, useMemo, useRef } from "#tools";
import type { Player } from "../playback/player";
import { boundsOf, CELL, columnName } from "../squares";
import { useTable } from "../table";
import { type Dungeon, livingUnits, type Square } from "../view";
import { lookAt, useCamera } from "./camera";
import { Effects, Notices, Pings } from "./Effects";
import { Floor, Pieces } from "./Floor";
import { Caption } from "./Foresight";
import { Grid } from "./Grid";
import { Overlay, Underlay } from "./Highlights";
import { Signpost } from "./Signpost";
import { Token } from "./Token";

/** Another size than that for play: the whole map at once, or closer where it fits anyway. */
export type Zoom = "whole" | "near" | undefined;

interface Props extends Omit<ComponentProps<typeof Grid>, "bounds"> {
  dungeon: Dungeon;
  player: Player;
  zoom: Zoom;
  onZoom: (zoom: Zoom) => void;
}

export function DungeonMap({ dungeon, player, zoom, onZoom, onChoose, ...grid }: Props) {
  const { shown, intent, prompt, texts } = useTable();
  const bounds = boundsOf(dungeon, intent.tool === "sheets" ? dungeon.sheet_size : 0);
  const { columns, rows } = bounds;
  const floor = useMemo(() => <Floor dungeon={dungeon} />, [dungeon.sheets.join()]);
  const box = [columns[0] ?? 0, rows[0] ?? 0, columns.length, rows.length].map((squares) => squares * CELL);
  const lunge = player.beat.value?.lunge;
  const cave = useCamera(player, grid.marks, bounds);

  // On the whole map the squares are too small to act on, so choosing one goes back to it.
  const sought = useRef<Square | undefined>(undefined);
  const seek = (at: Square) => {
    sought.current = at;
    onZoom(undefined);
  };
  useLayoutEffect(() => {
    const chief = sought.current ?? shown.units[intent.unit ?? ""]?.at;
    lookAt(cave.current, [chief], false);
    sought.current = undefined;
  }, [zoom]);

  return (
    <div class="dd-stage">
      <div class="dd-strip">
        <Notices player={player} />
        <Caption marks={grid.marks} />
        {player.beat.value && !prompt && (
          <Button
            class="dd-signpost"
            icon="last"
            label={texts.say("board.skip")}
            onClick={() => player.skip()}
          />
        )}
        <Signpost frame={cave} marks={grid.marks} />
      </div>
      <div ref={cave} class="dd-cave" data-zoom={zoom}>
        <div class="dd-map" style={{ "--across": columns.length, "--down": rows.length }}>
          <div class="dd-ruler dd-columns" aria-hidden="true">
            {columns.map((x) => (
              <span key={x}>{columnName(x)}</span>
            ))}
          </div>
          <div class="dd-ruler dd-rows" aria-hidden="true">
            {rows.map((y) => (
              <span key={y}>{y + 1}</span>
            ))}
          </div>
          <svg viewBox={box.join(" ")} aria-hidden="true">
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
          <Grid {...grid} bounds={bounds} onChoose={zoom === "whole" ? seek : onChoose} />
        </div>
      </div>
    </div>
  );
}
