/** Lets a board keep lines out of the log, as when its player turns the screen to show it to someone. */
import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { GameEvent } from "../protocol/types";

type Filter = (event: GameEvent) => boolean;

export const logFilter = signal<Filter | undefined>(undefined);

/** While `shows` is given, the log has only the events that it accepts. */
export function useLogFilter(shows: Filter | undefined): void {
  useLayoutEffect(() => {
    logFilter.value = shows;
    return () => {
      logFilter.value = undefined;
    };
  }, [shows]);
}
