/** The lines of a room's log and chat. */
import type { Earlier, GameEvent, PackFile } from "../../protocol/types";

export interface Line {
  /** The event's number among those that this viewer hears. Negative for a line whose number is not known. */
  id: number;
  event: GameEvent;
}

/** The latest lines of the log or of the chat, with none missing between them. */
export interface Stretch {
  lines: readonly Line[];
  /** The number that asks the server for the lines before these, if there may be any. */
  before?: number | undefined;
  /** How many lines were paged in. They do not count towards the most that are kept. */
  paged?: number;
}

const MOST_LINES = 600;

/** A player's log leaves out the other seats' `own_log_events`. A spectator's has everything. */
export const belongsInLog = (file: PackFile, seat: string | undefined) => (event: GameEvent) =>
  seat === undefined || event.seat === seat || !file.own_log_events?.includes(event.kind);

export const numbered = (events: readonly GameEvent[], first: number): Line[] =>
  events.map((event, index) => ({ id: first + index, event }));

/** Adds those of `fresh` that are not held yet. What then falls off the top can be paged in again. */
export function extended(stretch: Stretch, fresh: readonly Line[]): Stretch {
  const newest = stretch.lines.at(-1)?.id ?? -Infinity;
  const lines = [...stretch.lines, ...fresh.filter(({ id }) => id > newest)];
  if (lines.length === stretch.lines.length) return stretch;
  const most = MOST_LINES + (stretch.paged ?? 0);
  if (lines.length <= most) return { ...stretch, lines };
  const kept = lines.slice(-most).filter(({ id }) => id > 0);
  return { ...stretch, lines: kept, before: kept[0]?.id };
}

/** The page takes the place of the lines without numbers, which it repeats. */
export function withPage({ lines, paged = 0 }: Stretch, page: Earlier): Stretch {
  const earlier = (page.numbers ?? []).map((id, index) => ({ id, event: page.events[index] as GameEvent }));
  return {
    lines: [...earlier, ...lines.filter(({ id }) => id > 0)],
    before: page.before ?? undefined,
    paged: paged + earlier.length,
  };
}
