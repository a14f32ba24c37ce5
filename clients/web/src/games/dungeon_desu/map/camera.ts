/** Keeps the action in sight on a map that is larger than its frame. */
import { reducedMotion, useEffect, useLayoutEffect, useRef } from "#tools";
import { liftedSquare, type Marks } from "../marks";
import type { Player } from "../playback/player";
import type { Bounds } from "../squares";
import { type Table, useTable } from "../table";
import type { Square } from "../view";

/** The room that is kept around what is shown, in squares. */
const MARGIN = 1;

export const cellIn = (frame: Element | null, at: Square | undefined) =>
  frame?.querySelector<HTMLElement>(`[data-square="${CSS.escape(at ?? "")}"]`) ?? undefined;

export function isInFrame(frame: Element, cell: Element): boolean {
  const [view, box] = [frame.getBoundingClientRect(), cell.getBoundingClientRect()];
  const over = [view.left - box.left, box.right - view.right, view.top - box.top, box.bottom - view.bottom];
  return Math.max(...over) < 1;
}

/** How far to scroll along one axis: as little as shows all the squares, or else to centre the first. */
function travel(start: number, length: number, squares: number[], side: number, room: number): number {
  const [low, high] = [Math.min(...squares), Math.max(...squares) + side];
  const margin = Math.min(room * side, (length - (high - low)) / 2);
  if (margin < 0) return (squares[0] ?? 0) + side / 2 - (start + length / 2);
  return Math.min(low - margin - start, 0) + Math.max(high + margin - (start + length), 0);
}

export function lookAt(frame: HTMLElement | null, squares: (Square | undefined)[], gently = true): void {
  const boxes = squares.flatMap((at) => cellIn(frame, at)?.getBoundingClientRect() ?? []);
  if (!frame || !boxes[0]) return;
  const view = frame.getBoundingClientRect();
  const [lefts, tops] = [boxes.map(({ x }) => x), boxes.map(({ y }) => y)];
  // A square that has been tapped once stays under the finger, if it can.
  const room = cellIn(frame, squares[0])?.dataset.previewed ? 0 : MARGIN;
  frame.scrollTo({
    left: frame.scrollLeft + travel(view.x, frame.clientWidth, lefts, boxes[0].width, room),
    top: frame.scrollTop + travel(view.y, frame.clientHeight, tops, boxes[0].height, room),
    behavior: gently && !reducedMotion.peek() ? "smooth" : "instant",
  });
}

/** The squares that matter now, the chief one first. */
function actionOf({ shown, intent }: Table, player: Player, marks: Marks): (Square | undefined)[] {
  const beat = player.beat.value;
  const placeOf = (unit: string | undefined) => shown.units[unit ?? ""]?.at;
  if (beat) {
    const effects = (beat.effects ?? []).flatMap(({ at, from }) => [at, from]);
    return [placeOf(beat.walker), beat.lunge?.at, placeOf(beat.lunge?.unit), ...effects];
  }
  if (intent.preview) return [intent.preview.at];
  if (shown.draft) return [liftedSquare(intent)];
  const [question] = shown.pending ?? [];
  if (question) return [question.kind === "trap" ? question.at : placeOf(question.unit)];
  const reach = [...marks].filter(([, { action }]) => action).map(([at]) => at);
  // A card can be aimed all over the map, so the view stays where the player has it.
  if (intent.aim) return [];
  if (intent.unit) return [placeOf(intent.unit), ...reach];
  return shown.start_area ?? [player.trails.value.at(-1)?.path.at(-1)];
}

/** A ref for the map's scrolling frame. */
export function useCamera(player: Player, marks: Marks, { columns, rows }: Bounds) {
  const table = useTable();
  const { shown, dragging } = table;
  const frame = useRef<HTMLDivElement>(null);
  const action = actionOf(table, player, marks);
  const latest = useRef(action);
  latest.current = action;

  // When the map grows to the north or the west, the same squares stay under the finger.
  const [left = 0, top = 0] = [columns[0], rows[0]];
  const origin = useRef({ left, top });
  useLayoutEffect(() => {
    const side = frame.current?.querySelector("[data-square]")?.getBoundingClientRect().width ?? 0;
    frame.current?.scrollBy((origin.current.left - left) * side, (origin.current.top - top) * side);
    origin.current = { left, top };
  }, [left, top]);

  useLayoutEffect(() => lookAt(frame.current, [shown.dungeon?.entrance], false), [shown.dungeon?.entrance]);
  useLayoutEffect(() => {
    if (!dragging.peek()) lookAt(frame.current, action);
  }, [action.join()]);
  // The frame shrinks when the bar under it grows.
  useEffect(() => {
    const watcher = new ResizeObserver(() => dragging.peek() || lookAt(frame.current, latest.current, false));
    if (frame.current) watcher.observe(frame.current);
    return () => watcher.disconnect();
  }, []);
  return frame;
}
