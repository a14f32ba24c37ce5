import type { GameEvent, View } from "../protocol/types";
import type { GameBoard } from "./board";
import { dungeon } from "./dungeon_desu";
import { maiden } from "./maidens_quest";

const BOARDS = new Map<string, unknown>([
  ["dungeon-desu", dungeon],
  ["maidens-quest", maiden],
]);

/** A game without a board is played from the plain list of choices. */
export const boardOf = (game: string) => BOARDS.get(game) as GameBoard<unknown, unknown> | undefined;

/** Which events go into the log of this seat, or of a spectator. */
export const tellsTo = (view: View, seat: string | undefined) => (event: GameEvent) =>
  seat === undefined || (boardOf(view.room.game)?.tells?.(event, seat) ?? true);
