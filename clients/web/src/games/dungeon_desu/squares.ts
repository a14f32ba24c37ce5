/** Square names, such as `k11`, and where they are drawn. */
import type { Dungeon, Square } from "./view";

/** A square's side in the map's own units. */
export const CELL = 40;
const CANVAS = 24;
const A = "a".charCodeAt(0);

export const placeOf = (at: Square): [number, number] => [at.charCodeAt(0) - A, Number(at.slice(1)) - 1];
export const columnName = (x: number) => String.fromCharCode(A + x);
export const squareAt = (x: number, y: number): Square => columnName(x) + (y + 1);

export function cornerOf(at: Square): { x: number; y: number } {
  const [x, y] = placeOf(at);
  return { x: x * CELL, y: y * CELL };
}

export const middleOf = (at: Square) => placeOf(at).map((part) => (part + 0.5) * CELL) as [number, number];
export const onSquare = (at: Square) => `translate(${middleOf(at)})`;
/** Never longer than the canvas, whatever a replay file claims. */
export const span = (from: number, count: number) =>
  Array.from({ length: Math.min(count, CANVAS) }, (_, index) => from + index);

export function sheetSquares(corner: Square, size: number): Square[] {
  const [left, top] = placeOf(corner);
  return span(top, size).flatMap((y) => span(left, size).map((x) => squareAt(x, y)));
}

export const floorOf = (dungeon: Dungeon) =>
  dungeon.sheets.flatMap((corner) => sheetSquares(corner, dungeon.sheet_size));

/** The number of the sheet that holds this square; 0 for solid rock. */
export const sheetOf = (dungeon: Dungeon, at: Square) =>
  dungeon.sheets.findIndex((corner) => sheetSquares(corner, dungeon.sheet_size).includes(at)) + 1;

/** `at`, moved as far as it is from `from` to `to`. */
export function shifted(at: Square, from: Square, to: Square): Square {
  const [[x, y], [fromX, fromY], [toX, toY]] = [placeOf(at), placeOf(from), placeOf(to)];
  return squareAt(x + toX - fromX, y + toY - fromY);
}

export interface Bounds {
  columns: number[];
  rows: number[];
}

/** The part of the canvas that is shown: the sheets, and `margin` squares around them. */
export function boundsOf(dungeon: Dungeon, margin: number): Bounds {
  const along = (axis: 0 | 1) => {
    const starts = dungeon.sheets.map((corner) => placeOf(corner)[axis]);
    const first = Math.max(0, Math.min(...starts) - margin);
    return span(first, Math.min(CANVAS, Math.max(...starts) + dungeon.sheet_size + margin) - first);
  };
  return { columns: along(0), rows: along(1) };
}

/** One path that covers these squares, each drawn `inset` smaller on every side. */
export const tiles = (squares: readonly Square[], inset = 0) =>
  squares
    .map(cornerOf)
    .map(
      ({ x, y }) => `M${x + inset} ${y + inset}h${CELL - 2 * inset}v${CELL - 2 * inset}h${2 * inset - CELL}z`,
    )
    .join("");
