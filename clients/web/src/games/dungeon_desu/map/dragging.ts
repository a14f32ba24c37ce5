/** Dragging by mouse or finger: a piece is taken up as it leaves its square, and put down on release. */
import { useEffect, useRef } from "#tools";
import type { Marks } from "../marks";
import { useTable } from "../table";
import type { Square } from "../view";

/** The map scrolls while a piece is held this near the frame's edge, in pixels, and by this much a frame. */
const EDGE = 14;
const SPEED = 5;

interface Drag {
  from: Square;
  x: number;
  y: number;
}

const squareUnder = ({ x, y }: Drag) =>
  (document.elementFromPoint(x, y) as HTMLElement | null)?.dataset?.square;
const push = (at: number, start: number, end: number) =>
  SPEED * (Number(at > end - EDGE) - Number(at < start + EDGE));

export const canLift = (marks: Marks, at: Square) =>
  ["unit", "lift", "drop"].includes(marks.get(at)?.look ?? "");

/** The pointer handlers for the grid. `held` is the square of what is selected or taken up already. */
export function useDragging(marks: Marks, held: Square | undefined, choose: (at: Square) => void) {
  const { over, dragging } = useTable();
  const drag = useRef<Drag | undefined>(undefined);
  useEffect(
    () => () => {
      drag.current = undefined;
    },
    [],
  );

  const scrollAtEdges = (frame: Element | null, mine: Drag) => {
    if (!frame || drag.current !== mine) return;
    const { left, right, top, bottom } = frame.getBoundingClientRect();
    frame.scrollBy(push(mine.x, left, right), push(mine.y, top, bottom));
    over.value = squareUnder(mine);
    requestAnimationFrame(() => scrollAtEdges(frame, mine));
  };
  const letGo = () => {
    if (dragging.peek()) over.value = undefined;
    drag.current = undefined;
    dragging.value = false;
  };

  return {
    onPointerDown: ({ target, button, isPrimary, clientX: x, clientY: y }: PointerEvent) => {
      letGo();
      const from = (target as HTMLElement).dataset.square;
      if (from && isPrimary && button === 0 && canLift(marks, from)) drag.current = { from, x, y };
    },
    onPointerMove: (event: PointerEvent) => {
      const [mine, grid] = [drag.current, event.currentTarget as HTMLElement];
      if (!mine) return;
      if (!event.buttons) return letGo();
      Object.assign(mine, { x: event.clientX, y: event.clientY });
      if (dragging.peek() || squareUnder(mine) === mine.from) return;
      dragging.value = true;
      grid.setPointerCapture(event.pointerId);
      if (mine.from !== held) choose(mine.from);
      scrollAtEdges(grid.closest(".dd-cave"), mine);
    },
    onPointerUp: () => {
      const mine = dragging.peek() ? drag.current : undefined;
      const to = mine && squareUnder(mine);
      letGo();
      if (to && mine.from === held && to !== held && marks.get(to)?.action) choose(to);
    },
    // The browser has taken the finger for scrolling.
    onPointerCancel: letGo,
  };
}
