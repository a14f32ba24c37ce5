import type { GameBoard } from "../board";
import { Board } from "./Board";
import { Cards } from "./Cards";
import { Cover } from "./Cover";
import type { Game, Pack } from "./view";

export const maiden: GameBoard<Game, Pack> = {
  Board,
  Cover,
  Cards,
  listsOption: (field, value, alone) => field !== "mode" || alone === (value === "solo"),
};
