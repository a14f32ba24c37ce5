import { type Action, type BoardProps, createContext, type Signal, useContext } from "#tools";
import type { Intent } from "./intent";
import type { Cards, Game, Square } from "./view";

/** What every part of the board works from. */
export interface Table extends BoardProps<Game, unknown, Cards> {
  /** What is drawn: it trails `game` while events play, and lacks the secrets in "what the heroes see". */
  shown: Game;
  intent: Intent;
  intend: (intent: Intent) => void;
  /** As `intend`, and takes the keyboard's focus to the map. */
  intendOnMap: (intent: Intent) => void;
  /** The square under the pointer or the keyboard's cursor. A signal, so that only its readers redraw. */
  over: Signal<Square | undefined>;
  /** A piece is being dragged, so the map must hold still. */
  dragging: Signal<boolean>;
  /** The action of the button under the pointer. */
  pointed: Signal<Action | undefined>;
  /** A unit's name in the player's language. */
  name: (unit: string) => string;
}

export const TableContext = createContext<Table | undefined>(undefined);
export const useTable = () => useContext(TableContext) as Table;
