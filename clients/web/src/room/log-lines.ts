/** The lines of a room's log. */
import type { GameEvent, PackFile } from "../protocol/types";

export interface Line {
  id: number;
  event: GameEvent;
}

const MOST_LINES = 600;

/** A player's log leaves out the other seats' `own_log_events`. A spectator's has everything. */
export const belongsInLog = (file: PackFile, seat: string | undefined) => (event: GameEvent) =>
  seat === undefined || event.seat === seat || !file.own_log_events?.includes(event.kind);

export function appendEvents(lines: readonly Line[], events: readonly GameEvent[]): readonly Line[] {
  if (events.length === 0) return lines;
  const next = (lines.at(-1)?.id ?? 0) + 1;
  return [...lines, ...events.map((event, index) => ({ id: next + index, event }))].slice(-MOST_LINES);
}

/** A snapshot brings only the latest events. Older lines are kept, and those that it repeats are not doubled. */
export function mergeSnapshotEvents(lines: readonly Line[], recent: readonly GameEvent[]): readonly Line[] {
  const lasting = (event: GameEvent) => event.kind !== "point";
  const held = lines
    .map(({ event }) => event)
    .filter(lasting)
    .map((event) => JSON.stringify(event));
  const events = recent.filter(lasting);
  const sent = events.map((event) => JSON.stringify(event));
  let overlap = Math.min(held.length, sent.length);
  while (overlap > 0 && held.slice(-overlap).some((text, index) => text !== sent[index])) overlap -= 1;
  return appendEvents(lines, events.slice(overlap));
}
