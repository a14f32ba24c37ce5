import { Button } from "#tools";
import { Art } from "../art/Art";
import { pieceArt } from "../art/catalogue";
import type { Zoom } from "../map/DungeonMap";
import { span } from "../squares";
import { useTable } from "../table";

import { Amount } from "./faces";

interface Props {
  covered: boolean;
  onCover: (covered: boolean) => void;
  zoom: Zoom;
  onZoom: (zoom: Zoom) => void;
}

function mapOverflows(): boolean {
  const cave = document.querySelector(".dd-cave");
  return !!cave && (cave.scrollWidth > cave.clientWidth || cave.scrollHeight > cave.clientHeight);
}

/** How the match stands, and the ways to look at the map. */
export function Scoreboard({ covered, onCover, zoom, onZoom }: Props) {
  const { game, shown, texts, point, intent, intend, intendOnMap } = useTable();
  const { cores, party, secrets, supply, turn, turn_limit: limit } = shown;
  const left = cores && cores.total - cores.destroyed;
  const pointing = intent.tool === "point";
  const { unit } = intent;
  return (
    <div class="dd-score">
      <div class="dd-tallies">
        <b
          class={turn && limit - turn < 3 ? "badge bad" : "badge"}
          data-view={turn ? "turn" : undefined}
          data-term="term.turn"
        >
          {turn ? texts.say("board.turn", { turn, limit }) : texts.say(`phase.${shown.phase}`)}
        </b>
        {cores && (
          <span
            class="dd-cores"
            data-term="term.cores"
            role="img"
            aria-label={texts.say("board.cores_left", { ...cores, left })}
            title={texts.say("board.cores_left", { ...cores, left })}
          >
            {span(0, cores.total).map((core) => (
              <Art key={core} of={pieceArt(core < cores.destroyed ? "shards" : "gem")} />
            ))}
            <b>{left}</b>
          </span>
        )}
        {party && (
          <Amount of="gold" view="party.gold" label={texts.say("board.gold")}>
            {party.gold}
          </Amount>
        )}
        {secrets && (
          <Amount of="mana" view="secrets.mana" label={texts.say("board.mana")}>
            {secrets.mana}
          </Amount>
        )}
        {supply && !secrets && (
          <Amount of="hand" view="supply.hand_count" label={texts.say("board.hand_count")}>
            {supply.hand_count}
          </Amount>
        )}
      </div>
      <div class="dd-lenses">
        {(game.secrets || game.draft) && (
          <Button
            class="small"
            icon="eye"
            pressed={covered}
            data-lens="heroes"
            onClick={() => onCover(!covered)}
          >
            <span class="dd-wide">{texts.say("board.as_heroes")}</span>
          </Button>
        )}
        {point && (
          <Button
            class="small"
            icon="pin"
            label={texts.say("board.point")}
            pressed={pointing}
            data-lens="point"
            onClick={() => (pointing ? intend({ unit }) : intendOnMap({ unit, tool: "point" }))}
          />
        )}
        <Button
          class="small"
          label={texts.say("board.zoom")}
          pressed={!!zoom}
          data-lens="zoom"
          onClick={() => onZoom(zoom ? undefined : mapOverflows() ? "whole" : "near")}
        >
          <Art of={pieceArt("zoom")} />
        </Button>
      </div>
    </div>
  );
}
