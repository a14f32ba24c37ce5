import { type CardsProps, type GameBoard, useMemo } from "#tools";
import { Board } from "./Board";
import { CardList } from "./Cards";
import { resultOf } from "./forecast";
import type { Game } from "./view";
import type { Cards } from "./wire";
import "./styles/layout.css";
import "./styles/map.css";
import "./styles/effects.css";
import "./styles/cards.css";
import "./styles/bar.css";
import "./styles/forces.css";
import "./styles/opening.css";
import "./styles/widths.css";

const usePictured = ({ cards, pictures }: CardsProps<unknown, Cards>) =>
  useMemo(() => ({ ...cards, pictures }), [cards, pictures]);

export default {
  Board: (props) => <Board {...props} cards={usePictured(props)} />,
  Cards: (props) => <CardList texts={props.texts} cards={usePictured(props)} />,
  ends: (choice, action) => resultOf(choice, action).ends,
} satisfies GameBoard<Game, unknown, Cards>;
