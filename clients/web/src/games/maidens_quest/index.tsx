import type { GameBoard } from "#tools";
import { Board } from "./Board";
import { Cards } from "./Cards";
import type { GameView, ResolvedCards } from "./wire";

export default {
  Board,
  Cards,
} satisfies GameBoard<GameView, unknown, ResolvedCards>;
