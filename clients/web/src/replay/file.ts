/** The replay file of docs/replays.md. It holds what each perspective saw, so viewing needs no rules. */
import * as v from "valibot";
import { applyPatch, isMap } from "../protocol/merge-patch";
import { Refused } from "../protocol/refused";
import type { GameEvent, View } from "../protocol/types";

const VERSION = 1;

// Valibot's own records and objects would take a list too.
const anyMap = v.custom<Record<string, unknown>>(isMap);
const strings = v.array(v.string());
const figures = v.record(v.string(), v.number());
const stringMap = v.record(v.string(), v.string());
const to = v.optional(strings);

const REPLAY = v.object({
  game: v.string(),
  code: v.string(),
  seed: v.string(),
  commitment: v.string(),
  entropy: stringMap,
  seats: strings,
  names: stringMap,
  outcome: v.object({
    winners: strings,
    reason: v.string(),
    scores: v.exactOptional(figures),
    ranks: v.exactOptional(figures),
  }),
  ending: v.optional(v.array(v.looseObject({ kind: v.string() }))),
  pack: anyMap,
  texts: v.record(v.string(), stringMap),
  perspectives: strings,
  steps: v.array(
    v.object({
      patches: v.optional(v.array(v.object({ patch: anyMap, to }))),
      events: v.optional(v.array(v.object({ event: v.looseObject({ kind: v.string() }), to }))),
    }),
  ),
});

const VIEW = v.object({
  room: v.object({ game: v.string(), members: v.record(v.string(), v.object({ name: v.string() })) }),
  game: anyMap,
});

export interface Replay extends v.InferOutput<typeof REPLAY> {
  /** The file as it came. Written again from its parts, its keys could change order and fail `verify`. */
  text: string;
}

/** One step as one perspective saw it. */
export interface Moment {
  step: number;
  view: View;
  events: GameEvent[];
}

const MAX_NESTING = 64;
const shallow = (value: unknown, levels = MAX_NESTING): boolean =>
  typeof value !== "object" ||
  value === null ||
  (levels > 0 && Object.values(value).every((part) => shallow(part, levels - 1)));

function asReplay(plain: unknown): Omit<Replay, "text"> {
  if (!isMap(plain) || plain.format !== "fusefuda-replay") throw new Refused("not_a_replay");
  if (!shallow(plain)) throw new Refused("damaged_replay", "JSON");
  if (Number(plain.version) > VERSION) throw new Refused("newer_replay");
  const checked = v.safeParse(REPLAY, plain, { abortEarly: true });
  if (!checked.success) throw new Refused("damaged_replay", String(checked.issues[0].path?.[0].key));
  return checked.output;
}

/** Throws a Refused that says what is wrong. */
export function readReplay(text: string): Replay {
  try {
    return { ...asReplay(JSON.parse(text)), text };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw text.includes('"fusefuda-replay"')
      ? new Refused("damaged_replay", "JSON")
      : new Refused("not_a_replay");
  }
}

/** Why the match ended. A file from before `ending` tells who resigned by its events. */
export function endingOf({ ending, steps, outcome }: Replay): GameEvent[] {
  if (ending?.length) return ending;
  const events = steps.flatMap((step) => step.events ?? []).map(({ event }) => event);
  const leavers = events.filter(({ kind }) => kind === "seat_resigned");
  return leavers.length > 0 && outcome.reason === "resigned"
    ? leavers
    : [...leavers, { kind: outcome.reason }];
}

/** The match as one perspective saw it. Steps that were secret from it are left out. */
export function momentsOf(replay: Replay, perspective: string): Moment[] {
  const forUs = ({ to }: { to?: string[] }) => to?.includes(perspective) ?? true;
  const moments: Moment[] = [];
  let view = {} as View;
  for (const [number, step] of replay.steps.entries()) {
    const patches = step.patches?.filter(forUs) ?? [];
    const events = step.events?.filter(forUs).map(({ event }) => event) ?? [];
    for (const { patch } of patches) view = applyPatch(view, patch);
    if (patches.length + events.length > 0) moments.push({ step: number, view, events });
  }
  if (moments.length === 0 || !moments.every(({ view }) => v.is(VIEW, view)))
    throw new Refused("damaged_replay", "steps");
  return moments;
}
