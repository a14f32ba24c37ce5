import { Sprite } from "../art/Art";
import { pieceArt } from "../art/catalogue";
import { CELL, cornerOf, floorOf, placeOf, tiles } from "../squares";
import type { Dungeon, Game, Square } from "../view";

/** Cracks and pebbles, on the same few squares every time. */
const WEAR = ["m7 9l6 4-1 6m1-6l6-1", "m27 31h.1m4-3h.1m-23-19h.1", "m33 22l-5 5 1 6"];

function wear(at: Square): string {
  const [x, y] = placeOf(at);
  const marks = WEAR[(x * 7 + y * 13 + x * y) % 11];
  return marks ? `M${x * CELL} ${y * CELL}${marks}` : "";
}

/** What never moves in play: walls, flagstones and the sheets' seams. */
export function Floor({ dungeon }: { dungeon: Dungeon }) {
  const floor = floorOf(dungeon);
  const side = dungeon.sheet_size * CELL;
  const sheets = dungeon.sheets
    .map(cornerOf)
    .map(({ x, y }) => `M${x} ${y}h${side}v${side}h${-side}z`)
    .join("");
  const parity = (at: Square) => (placeOf(at)[0] + placeOf(at)[1]) % 2;
  return (
    <g>
      <path class="dd-wall" d={sheets} />
      <path class="dd-grout" d={sheets} />
      {[0, 1].map((shade) => (
        <path
          key={shade}
          class={`dd-stone-${shade}`}
          d={tiles(
            floor.filter((at) => parity(at) === shade),
            2.6,
          )}
        />
      ))}
      <path class="dd-wear" d={floor.map(wear).join("")} />
      <path class="dd-seam" d={sheets} />
    </g>
  );
}

/** Everything that lies on the floor, by square. */
export function piecesOf({ dungeon, chips }: Game): Map<Square, string> {
  const all = (piece: string, squares: Square[] = []) => squares.map((at) => [at, piece] as const);
  return new Map([
    ...all("portal", dungeon?.portals),
    ...all("entrance", dungeon && [dungeon.entrance]),
    ...all("block", dungeon?.blocks),
    ...Object.entries(chips),
  ]);
}

export function Pieces({ game }: { game: Game }) {
  return (
    <g>
      {[...piecesOf(game)].map(([at, piece]) => (
        <g key={at + piece} class={game.supply?.laid.includes(at) ? "dd-fresh" : undefined}>
          <Sprite of={pieceArt(piece)} {...cornerOf(at)} />
        </g>
      ))}
    </g>
  );
}
