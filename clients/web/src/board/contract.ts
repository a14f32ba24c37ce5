/** What a game's board is given, and what it gives. A board draws and offers; it holds no rules. */
import type { ComponentType } from "preact";
import type { EndsOf } from "../protocol/choices";
import type { Texts } from "../protocol/texts";
import type { Action, PromptView, View } from "../protocol/types";
import type { Feed } from "./feed";

export interface CardsProps<Pack = unknown, Cards = unknown> {
  pack: Pack;
  /** What the game's `resolve_cards()` makes of that pack. */
  cards: Cards;
  /** The pack's own pictures: from a name to a URL for `<img>` or `<image>`. */
  pictures: ReadonlyMap<string, string>;
  texts: Texts;
}

/**
 * The host draws the question and whose turn it is, seats, clocks, hint and takeback, the log, chat,
 * the ending and a plain list of all choices. The board fills a CSS container named `board`.
 * When an answer removes the focused element, focus goes to the board's first `[data-autofocus]`.
 */
export interface BoardProps<Game = unknown, Pack = unknown, Cards = unknown> extends CardsProps<Pack, Cards> {
  view: View;
  /** `view.game`. */
  game: Game;
  /** Absent for a spectator, and in a replay with everything revealed. */
  seat: string | undefined;
  /** Absent when nothing is asked of this viewer, and always in a replay. */
  prompt: PromptView | undefined;
  /** An answer is on its way; `act` does nothing meanwhile. */
  busy: boolean;
  act: (action: Action) => void;
  /** The action that a hint suggests for this prompt. Mark it with the class `hinted`. */
  hint: Action | undefined;
  /** What happens from now on: see `useHappenings`. */
  feed: Feed;
  /** Shows a place to one's own side, which then hears a `point` event. Absent without teammates. */
  point: ((at: string) => void) | undefined;
  /** Download, or ask for and send, the set-up as a file; while `prompt.about.draft` holds. */
  saveDraft: () => void;
  loadDraft: () => void;
  replay: boolean;
  /** A replay of what has happened since `seat`'s last move. She came to see what the others did. */
  recap?: boolean;
  /** Says whether the board is still showing what happened. The ending waits for it. */
  animating: (busy: boolean) => void;
}

export interface GameBoard<Game = unknown, Pack = unknown, Cards = unknown> {
  Board: ComponentType<BoardProps<Game, Pack, Cards>>;
  /** Every card's text, for the rules dialog. */
  Cards?: ComponentType<CardsProps<Pack, Cards>>;
  /** For a game in which only some of a choice's values may lose it. The host then asks first. */
  ends?: EndsOf;
}
