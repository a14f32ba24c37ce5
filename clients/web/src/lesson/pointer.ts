/** A ring and an arrow over the control to press, wherever that is and however it moves. */
import { useLayoutEffect, useState } from "preact/hooks";
import { topDialog } from "./target";

/**
 * A control is scrolled to between these frames after it appears. Before, its board is still fitting
 * itself to the screen. After, the scrolling is the learner's own.
 */
const [FITTED, SETTLED] = [3, 40];
const NOTE_ID = "lesson-pointed";

/** Whether nothing lies over the control at these fractions of its height and width. */
function isClear(control: HTMLElement, ...parts: number[]): boolean {
  const { x, y, width, height } = control.getBoundingClientRect();
  return parts.every((part) =>
    control.contains(document.elementFromPoint(x + width * part, y + height * part)),
  );
}

function bringIntoSight(control: HTMLElement): void {
  for (const place of ["nearest", "center"] as const) {
    if (!isClear(control, 0.15, 0.85)) control.scrollIntoView({ block: place, inline: place });
  }
}

function layOver(ring: HTMLElement, control: HTMLElement): void {
  const { x, y, width, height } = control.getBoundingClientRect();
  const place = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
  if (ring.dataset.place !== place) ring.style.cssText = ring.dataset.place = place;
  ring.toggleAttribute("hidden", !isClear(control, 0.5));
}

/** Points at whatever `find` gives, asking again whenever the page changes. Gives that control. */
export function usePointer(
  find: () => HTMLElement | undefined,
  inputs: unknown[],
): { control: HTMLElement | undefined; noteId: string } {
  const [pointed, setPointed] = useState<HTMLElement>();
  useLayoutEffect(() => {
    const ring = document.createElement("div");
    ring.className = "lesson-pointer";
    let control: HTMLElement | undefined;
    let [changed, age, frame] = [true, 0, 0];
    const watcher = new MutationObserver(() => {
      changed = true;
    });
    watcher.observe(document.body, {
      subtree: true,
      childList: true,
      attributeFilter: ["data-leads", "open"],
    });
    const moveTo = (next: HTMLElement | undefined) => {
      control?.removeAttribute("data-pointed");
      if (control?.getAttribute("aria-describedby") === NOTE_ID) control.removeAttribute("aria-describedby");
      [control, age] = [next, 0];
      setPointed(next);
      if (!next) return ring.remove();
      next.setAttribute("data-pointed", "");
      if (!next.hasAttribute("aria-describedby")) next.setAttribute("aria-describedby", NOTE_ID);
      // Only what is inside a modal dialog is drawn over it.
      (topDialog() ?? document.body).append(ring);
    };
    const follow = () => {
      const next = changed ? find() : control;
      changed = false;
      if (next !== control) moveTo(next);
      age += 1;
      if (control && age > FITTED && age < SETTLED) bringIntoSight(control);
      if (control) layOver(ring, control);
      frame = requestAnimationFrame(follow);
    };
    frame = requestAnimationFrame(follow);
    return () => {
      cancelAnimationFrame(frame);
      watcher.disconnect();
      moveTo(undefined);
    };
  }, inputs);
  return { control: pointed, noteId: NOTE_ID };
}
