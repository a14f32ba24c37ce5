/** The replay file of docs/replays.md. It holds what each perspective saw, so viewing needs no rules. */
import { applyPatch, isMap } from "../protocol/merge-patch";
import { Refused } from "../protocol/refused";
import type { GameEvent, OutcomeView, PackFile, View } from "../protocol/types";

const VERSION = 1;

interface Step {
  patches?: Array<{ patch: Record<string, unknown>; to?: string[] }>;
  events?: Array<{ event: GameEvent; to?: string[] }>;
}

export interface Replay extends Pick<PackFile, "game" | "pack" | "texts"> {
  /** The file as it came. Written again from its parts, its keys could change order and fail `verify`. */
  text: string;
  code: string;
  seed: string;
  commitment: string;
  entropy: Record<string, string>;
  seats: string[];
  names: Record<string, string>;
  outcome: OutcomeView;
  perspectives: string[];
  steps: Step[];
}

/** One step as one perspective saw it. */
export interface Moment {
  step: number;
  view: View;
  events: GameEvent[];
}

type Test = (value: unknown) => boolean;
const isText: Test = (value) => typeof value === "string";
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const mapOf =
  (test: Test): Test =>
  (value) =>
    isMap(value) && Object.values(value).every(test);
const optional =
  (test: Test): Test =>
  (value) =>
    value === undefined || test(value);
const shaped =
  (fields: Record<string, Test>): Test =>
  (value) =>
    isMap(value) && Object.entries(fields).every(([name, test]) => test(value[name]));

const to = optional(listOf(isText));
const FIELDS: Record<string, Test> = {
  game: isText,
  code: isText,
  seed: isText,
  commitment: isText,
  entropy: mapOf(isText),
  seats: listOf(isText),
  names: mapOf(isText),
  outcome: shaped({ winners: listOf(isText), reason: isText }),
  pack: isMap,
  texts: mapOf(mapOf(isText)),
  perspectives: listOf(isText),
  steps: listOf(
    shaped({
      patches: optional(listOf(shaped({ patch: isMap, to }))),
      events: optional(listOf(shaped({ event: shaped({ kind: isText }), to }))),
    }),
  ),
};
const MAX_NESTING = 64;
const shallow = (value: unknown, levels = MAX_NESTING): boolean =>
  typeof value !== "object" ||
  value === null ||
  (levels > 0 && Object.values(value).every((part) => shallow(part, levels - 1)));

const isView = shaped({
  room: shaped({ game: isText, members: mapOf(shaped({ name: isText })) }),
  game: isMap,
});

function asReplay(plain: unknown): Replay {
  if (!isMap(plain) || plain.format !== "fusefuda-replay") throw new Refused("not_a_replay");
  if (!shallow(plain)) throw new Refused("damaged_replay", "JSON");
  if (Number(plain.version) > VERSION) throw new Refused("newer_replay");
  for (const [name, test] of Object.entries(FIELDS))
    if (!test(plain[name])) throw new Refused("damaged_replay", name);
  return plain as unknown as Replay;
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
  if (moments.length === 0 || !moments.every(({ view }) => isView(view)))
    throw new Refused("damaged_replay", "steps");
  return moments;
}
