import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { DOUBLE_CLICK_MS, type LiveRoom } from "../live-room";

const DOUBLE_CLICK_PX = 24;

/**
 * The server may ask the next question faster than a finger lifts. The second half of a double click,
 * or a held Enter, would then answer a question that the player has not seen.
 */
export function useOneAnswerPerPress(area: RefObject<HTMLElement | null>, live: LiveRoom): void {
  // Any later, a press in the table's first frame would go unseen.
  useLayoutEffect(() => {
    const done = new AbortController();
    const options = { capture: true, signal: done.signal };
    const swallow = (event: Event) => {
      event.preventDefault();
      event.stopPropagation();
    };
    let first: MouseEvent | undefined;
    const click = (event: MouseEvent) => {
      // Browsers count quick taps on two neighbouring squares as a double tap too.
      const drift = first ? Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) : 0;
      if (!first || event.detail <= 1 || drift > DOUBLE_CLICK_PX) first = event;
      // If the first half answered nothing, as a tap that previews a move, the second half is meant.
      else if (live.actedAt >= first.timeStamp && event.timeStamp - live.actedAt < DOUBLE_CLICK_MS)
        swallow(event);
    };
    const key = (event: KeyboardEvent) => {
      if (event.repeat && (event.key === "Enter" || event.key === " ")) swallow(event);
    };
    area.current?.addEventListener("click", click, options);
    area.current?.addEventListener("keydown", key, options);
    return () => done.abort();
  }, [area, live]);
}

/** When what had the focus has gone with the last answer, gives it to the likeliest next control. */
export function useFocusRescue(area: RefObject<HTMLElement | null>, change: unknown): void {
  const byKeyboard = useRef(false);
  useEffect(() => {
    const done = new AbortController();
    for (const type of ["keydown", "pointerdown"]) {
      addEventListener(
        type,
        () => {
          byKeyboard.current = type === "keydown";
        },
        { capture: true, signal: done.signal },
      );
    }
    return () => done.abort();
  }, []);
  useEffect(() => {
    if (!document.activeElement?.matches("body, main, .question")) return;
    const find = (selector: string) => area.current?.querySelector<HTMLElement>(selector);
    (find("[data-autofocus]") ?? find(".question"))?.focus({ preventScroll: !byKeyboard.current });
  }, [change]);
}
