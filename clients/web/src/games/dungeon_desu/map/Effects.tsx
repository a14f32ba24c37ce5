import { useHappenings, useState } from "#tools";
import { Art, Dice, Sprite } from "../art/Art";
import { sparkle } from "../art/pen";
import { dieArt } from "../art/pieces";
import type { Effect } from "../playback/beats";
import type { Player } from "../playback/player";
import { floorOf, middleOf, onSquare } from "../squares";
import { useTable } from "../table";
import type { Game, Square } from "../view";

const PING_MS = 5000;
const BURST = "M0-19l5 11 12-6-6 12 9 6-12 3 2 12-10-8-9 9 1-13-12-2 10-7-6-11 12 4z";

function Shape({ look, at, from, text, art, dice = [] }: Effect) {
  const [[x, y], [fromX, fromY]] = [middleOf(at), middleOf(from || at)];
  const style = { "--x": `${fromX - x}px`, "--y": `${fromY - y}px` };
  return (
    <g transform={onSquare(at)}>
      {look === "hurt" && <path class="dd-fx-burst" d={BURST} />}
      <g class={`dd-fx-${look}`} style={style}>
        {art && <Sprite of={art} x={-20} y={-20} />}
        {text && <text>{text}</text>}
        {dice.map((face, index) => (
          <g key={index}>
            <Sprite of={dieArt(face)} x={32 * (index - dice.length / 2)} y={-16} size={32} />
          </g>
        ))}
        {look === "blast" && <rect x="-19" y="-19" width="38" height="38" rx="4" />}
        {look === "poof" && <circle r="13" />}
        {(look === "glow" || look === "bolt") && <path d={sparkle(0, 0, look === "glow" ? 26 : 14)} />}
      </g>
    </g>
  );
}

export function Effects({ player }: { player: Player }) {
  return (
    <g>
      {player.effects.value.map(({ key, ...effect }) => (
        <Shape key={key} {...effect} />
      ))}
    </g>
  );
}

/** Where teammates are pointing, each for a few seconds. */
export function Pings() {
  const { feed, shown } = useTable();
  const [pings, setPings] = useState<{ at: Square; name: string }[]>([]);
  useHappenings<Game>(feed, ({ events }) => {
    for (const event of events.filter(({ kind }) => kind === "point")) {
      const ping = { at: String(event.at), name: String(event.name) };
      // A teammate's client may send any text as the place.
      if (!shown.dungeon || !floorOf(shown.dungeon).includes(ping.at)) continue;
      setPings((all) => [...all.filter(({ name }) => name !== ping.name), ping]);
      setTimeout(() => setPings((all) => all.filter((each) => each !== ping)), PING_MS);
    }
  });
  return (
    <g>
      {pings.map(({ at, name }) => (
        <g key={at + name} class="dd-ping" transform={onSquare(at)} data-ping={at}>
          <circle r="21" />
          <path d="M0-4c-16-16-9-24 0-24s16 8 0 24z" />
          <text class="dd-tag" y="26">
            {name}
          </text>
        </g>
      ))}
    </g>
  );
}

/** What last happened, in a line or two. The log says the same to a screen reader. */
export function Notices({ player }: { player: Player }) {
  const { texts } = useTable();
  const { event: latest, art: emblem } = player.beat.value?.notice ?? {};
  return (
    <div class="grow" aria-hidden="true">
      <div class="dd-notices">
        {player.notices.value.map(({ key, event, art }) => (
          <p key={key}>
            {art && <Art of={art} />}
            {Array.isArray(event.dice) && <Dice faces={event.dice} />}
            <span>{texts.event(event)}</span>
          </p>
        ))}
      </div>
      {latest?.kind === "turn_began" && (
        <p class={`dd-curtain dd-${latest.side}`}>
          {emblem && <Art of={emblem} />} {texts.event(latest)}
        </p>
      )}
    </div>
  );
}
