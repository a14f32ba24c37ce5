import type { GameBoard } from "#tools";
import { Board } from "./Board";
import { CardList } from "./Cards";
import { resultOf } from "./forecast";
import type { Cards, Game } from "./view";
import "./styles/layout.css";
import "./styles/map.css";
import "./styles/effects.css";
import "./styles/cards.css";
import "./styles/bar.css";
import "./styles/forces.css";
import "./styles/opening.css";
import "./styles/widths.css";

export default {
  Board,
  Cards: CardList,
  ends: (choice, action) => resultOf(choice, action).ends,
} satisfies GameBoard<Game, unknown, Cards>;
