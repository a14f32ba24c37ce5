/** Ways to read the game's view. Its types are generated from the server's, into wire.ts. */
import type { ChoiceView, GameEvent, PromptView } from "#tools";
import type { About, Cards as ResolvedCards, Unit, View } from "./wire";

export type { Dungeon, Unit } from "./wire";
/** The pack's pictures go with its cards, since whatever draws a card needs both. */
export type Cards = ResolvedCards & { pictures: ReadonlyMap<string, string> };
export type Game = View;
export type Square = Unit["at"];
export type Side = Unit["side"];
export type Counts = Record<string, number>;

export const aboutOf = (asking: ChoiceView | PromptView | undefined): About => asking?.about ?? {};

export const livingUnits = (game: Game) => Object.entries(game.units).filter(([, unit]) => unit.at);

export const unitAt = (game: Game, at: Square | undefined) =>
  livingUnits(game).find(([, unit]) => unit.at === at)?.[0];

/** A unit as texts name it: its present job, and a monster's number. */
export const nameKey = (id: string, game: Game) => (id.includes("#") ? id : (game.units[id]?.kind ?? id));

export const totalOf = (counts: Counts = {}) => Object.values(counts).reduce((sum, count) => sum + count, 0);

/** Two kinds are named, since the events of an older room lack the fact `secret`. */
export const heroesHear = ({ kind, secret }: GameEvent) =>
  !secret && !["market_bought", "chips_swapped"].includes(kind);

/** The master's view with its secrets covered. */
export function asHeroesSee({ secrets: _, trap_plans: __, ...game }: Game): Game {
  return { ...game, chips: Object.fromEntries(Object.keys(game.chips).map((at) => [at, "hidden" as const])) };
}
