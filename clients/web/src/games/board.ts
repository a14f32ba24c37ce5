/** What a game's board is given, and what it gives. A board draws and offers; it holds no rules. */
import type { ComponentType } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Texts } from "../protocol/texts";
import type { Action, GameEvent, PromptView, View } from "../protocol/types";

/**
 * The shell draws the question and whose turn it is, seats, clocks, hint and takeback, the log, chat,
 * the ending and a plain list of all choices. The board fills a CSS container named `board`.
 * When an answer removes the focused element, focus goes to the board's first `[data-autofocus]`.
 */
export interface BoardProps<Game, Pack> {
  view: View;
  /** `view.game`. */
  game: Game;
  pack: Pack;
  texts: Texts;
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
}

export interface GameBoard<Game, Pack> {
  Board: ComponentType<BoardProps<Game, Pack>>;
  /** The game's picture on the home page: an `<svg>` with a 400 × 180 viewBox, sliced to fill its box. */
  Cover: ComponentType;
  /** Every card's text, for the rules dialog. */
  Cards: ComponentType<{ pack: Pack; texts: Texts }>;
  /** Whether an event belongs in this player's log, where all play at once. All do, if absent. */
  tells?: (event: GameEvent, seat: string) => boolean;
  /** Whether to list this value of a room option for a table of one, or of several. All, if absent. */
  listsOption?: (field: string, value: unknown, alone: boolean) => boolean;
}

/** One patch, or one step forward in a replay. A snapshot or a jump has no events and `jumped` set. */
export interface Happening<Game = unknown> {
  events: readonly GameEvent[];
  before: Game | undefined;
  after: Game | undefined;
  jumped: boolean;
}

export class Feed {
  private readonly listeners = new Set<(happening: Happening) => void>();

  listen(listener: (happening: Happening) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  tell(happening: Happening): void {
    for (const listener of this.listeners) listener(happening);
  }
}

/** Calls `listener` once for each happening, in order, just before the board is drawn with its result. */
export function useHappenings<Game>(feed: Feed, listener: (happening: Happening<Game>) => void): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => feed.listen((happening) => latest.current(happening as Happening<Game>)), [feed]);
}
