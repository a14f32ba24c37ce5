/** The game's view and pack, as docs/games/dungeon-desu-view.md describes them. */
export type Square = string;
export type Side = "master" | "heroes";
export type Counts = Record<string, number>;

export interface Unit {
  kind: string;
  side: Side;
  at: Square;
  hp: number;
  max_hp: number;
  atk: number;
  armour: number;
  moves: string;
  roll: number;
  steps: number;
  moved: boolean;
  acted: boolean;
  cards: string[];
  skills: string[];
  statuses: Counts;
  resting: Counts;
}

export interface Dungeon {
  sheet_size: number;
  sheets: Square[];
  blocks: Square[];
  portals: Square[];
  entrance: Square;
}

export interface Game {
  phase: "throw" | "side" | "build" | "deploy" | Side | "over";
  turn: number;
  turn_limit: number;
  sides: Record<string, Side>;
  waiting: string[];
  throws: Record<string, string>;
  chips: Record<Square, string>;
  units: Record<string, Unit>;
  dungeon?: Dungeon;
  commanders?: Record<string, string>;
  start_area?: Square[];
  cores?: { destroyed: number; total: number };
  party?: { gold: number; cards: Counts; materials: Counts; purchases: number };
  deck?: Counts;
  recipes?: Record<string, { lacks: Counts; barred?: string }>;
  supply?: {
    hand_count: number;
    blocks: number;
    trap_chips: number;
    returned_chips: number;
    reshuffle_turn: number;
    laid: Square[];
  };
  pending?: { kind: string; unit: string; at?: Square }[];
  secrets?: { mana: number; hand: Counts; bought: Counts };
  draft?: { problems: Record<string, Square[]>; stock: Counts; start_area: Square[]; chip_area: Square[] };
}

interface Ability {
  active?: { effect: string };
}

export interface UnitCard {
  role: "hero" | "job" | "master" | "monster";
  hp: number;
  atk: number;
  moves: string;
  skills?: string[];
  cost?: number;
  materials?: string[];
  dragon?: boolean;
  promotes?: string;
  needs?: string;
}

export interface Pack {
  rules: { purchases_per_turn?: number; monster_cap?: number; skill_draw_price?: number };
  units: Record<string, UnitCard>;
  skills: Record<string, Ability>;
  cards: Record<string, Ability & { type: string; price?: number; star?: boolean }>;
  recipes: Record<string, { makes: string; needs: Counts }>;
  core_events?: Record<string, Ability>;
}

export const livingUnits = (game: Game) => Object.entries(game.units).filter(([, unit]) => unit.at);

export const unitAt = (game: Game, at: Square | undefined) =>
  livingUnits(game).find(([, unit]) => unit.at === at)?.[0];

/** A unit as texts name it: its present job, and a monster's number. */
export const nameKey = (id: string, game: Game) => (id.includes("#") ? id : (game.units[id]?.kind ?? id));

export const totalOf = (counts: Counts = {}) => Object.values(counts).reduce((sum, count) => sum + count, 0);

/** The master's view with its secrets covered. */
export function asHeroesSee({ secrets: _, ...game }: Game): Game {
  return { ...game, chips: Object.fromEntries(Object.keys(game.chips).map((at) => [at, "hidden"])) };
}
