/** Tells a board what happens as it happens, so that it can animate it. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GameEvent } from "../protocol/types";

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
  // A listener's fault is thrown while drawing, where it costs the page its board and not its connection.
  const [fault, setFault] = useState<{ cause: unknown }>();
  const hear = (happening: Happening) => {
    try {
      latest.current(happening as Happening<Game>);
    } catch (cause) {
      setFault({ cause });
    }
  };
  useLayoutEffect(() => feed.listen(hear), [feed]);
  if (fault) throw fault.cause;
}
