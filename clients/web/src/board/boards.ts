import dungeon from "../games/dungeon_desu";
import { Cover as DungeonCover } from "../games/dungeon_desu/Cover";
import maiden from "../games/maidens_quest";
import { Cover as MaidenCover } from "../games/maidens_quest/Cover";
import type { GameEvent, PackFile, View } from "../protocol/types";
import type { GameBoard } from "./contract";

export const COVERS = new Map([
  ["dungeon-desu", DungeonCover],
  ["maidens-quest", MaidenCover],
]);

const BOARDS = new Map<string, unknown>([
  ["dungeon-desu", dungeon],
  ["maidens-quest", maiden],
]);

/** A game without a board is played from the plain list of choices. */
export const boardOf = (game: string) => BOARDS.get(game) as GameBoard<unknown, unknown> | undefined;

/** Which events go into the log of this seat, or of a spectator. */
export const tellsTo = (view: View, file: PackFile, seat: string | undefined) => (event: GameEvent) =>
  seat === undefined ||
  ((event.seat === seat || !file.own_log_events?.includes(event.kind)) &&
    (boardOf(view.room.game)?.tells?.(event, seat) ?? true));
