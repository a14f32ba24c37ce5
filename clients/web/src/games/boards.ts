import type { GameBoard } from "./board";
import { dungeon } from "./dungeon";
import { maiden } from "./maiden";

const BOARDS = new Map<string, unknown>([
  ["dungeon-desu", dungeon],
  ["maidens-quest", maiden],
]);

/** A game without a board is played from the plain list of choices. */
export const boardOf = (game: string) => BOARDS.get(game) as GameBoard<unknown, unknown> | undefined;
