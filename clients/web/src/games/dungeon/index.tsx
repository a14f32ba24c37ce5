import type { GameBoard } from "../board";
import { Board } from "./Board";
import { Cards } from "./Cards";
import { Cover } from "./Cover";
import type { Game, Pack } from "./view";
import "./styles/layout.css";
import "./styles/map.css";
import "./styles/effects.css";
import "./styles/cards.css";

export const dungeon: GameBoard<Game, Pack> = { Board, Cover, Cards };
