import { reducedMotion, useEffect, useRef } from "#tools";
import type { Player } from "../playback/player";
import { boundsOf } from "../squares";
import { useTable } from "../table";
import { type Game, livingUnits } from "../view";

/** Squares smaller than this, in pixels, are too small for a finger. */
const SMALLEST_SQUARE = 26;
const PAGE_MARGINS = 40;
/** The camera stays still while the action is this near its middle, as a part of its size. */
const SLACK = 0.2;

/** Whether play should start zoomed in. The editor always starts with the whole dungeon in sight. */
export const isCramped = ({ dungeon, draft }: Game) =>
  !!dungeon && !draft && (innerWidth - PAGE_MARGINS) / boundsOf(dungeon, 0).columns.length < SMALLEST_SQUARE;

/** A ref for the map's scrolling frame. When zoomed, it follows the action, or else the selected unit. */
export function useCamera(player: Player, zoomed: boolean) {
  const { shown, intent } = useTable();
  const frame = useRef<HTMLDivElement>(null);
  const beat = player.beat.value;
  const question = shown.pending?.[0];
  const followed = beat
    ? (beat.effects?.[0]?.at ?? shown.units[beat.walker ?? ""]?.at)
    : ((question?.kind === "trap" ? question.at : undefined) ??
      shown.units[intent.unit ?? ""]?.at ??
      player.trails.value.at(-1)?.path.at(-1));

  const lookAt = (at: string | undefined, gently: boolean) => {
    const view = frame.current?.getBoundingClientRect();
    const cell =
      at && frame.current?.querySelector(`[data-square="${CSS.escape(at)}"]`)?.getBoundingClientRect();
    if (!zoomed || !view || !cell) return;
    const left = cell.x + cell.width / 2 - (view.x + view.width / 2);
    const top = cell.y + cell.height / 2 - (view.y + view.height / 2);
    if (Math.abs(left) < SLACK * view.width && Math.abs(top) < SLACK * view.height) return;
    frame.current?.scrollBy({ left, top, behavior: gently && !reducedMotion.peek() ? "smooth" : "instant" });
  };
  useEffect(() => lookAt(followed || livingUnits(shown)[0]?.[1].at, false), [zoomed]);
  useEffect(() => lookAt(followed, true), [followed]);
  return frame;
}
