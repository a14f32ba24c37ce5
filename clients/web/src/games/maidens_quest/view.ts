/** The game's part of the view, and its pack, as in docs/games/maidens-quest-view.md. */

export interface Face {
  card: string;
  face: string;
  icons: string[];
  ability?: string[];
  /** Used icons, as places in `icons` followed by `ability`. */
  spent?: number[];
  level?: number;
  grey?: boolean;
  becomes?: string;
}

export interface Term {
  icons: string[];
  need: number;
  have: number;
}

export interface Tally {
  have: Record<string, number>;
  wild: number;
  ways: Term[][];
  short: number;
  met: boolean;
}

export interface PastEncounter {
  card: string;
  face: string;
  stance: "undecided" | "fight" | "flight" | "maiden" | "help";
  result?: string;
  fan: Face[];
}

export interface Encounter extends PastEncounter, Face {
  fail?: string[];
  reward?: string[];
  flee?: string[];
  wins_game?: boolean;
  tally?: Tally;
  threat: { damage: number; downgrades: number; shields: number };
  closed: boolean;
  damage: number;
  foresight?: { placed: number; left: number };
  call?: { waiting: boolean };
  helper?: string;
  lent?: string[];
  helping?: string;
}

export interface Quest {
  maiden: string;
  status: "playing" | "won" | "lost";
  ending?: string;
  level: number;
  passes: number;
  hearts: number;
  overcome: number;
  encounters: number;
  cards: Record<string, string>;
  before_rest: number;
  behind: string[];
  skipped: string[];
  foreseen?: string[];
  order?: string[];
  encounter?: Encounter;
  last?: PastEncounter;
}

export type Unlocks = Record<string, { have: number; need: number; owned: boolean }>;

export interface Game {
  mode: "solo" | "race" | "coop";
  difficulty: string;
  stages: number[];
  last_pass: number;
  captor?: string;
  maidens: Record<string, string>;
  quests: Record<string, Quest>;
  unlocks?: Unlocks;
}

const GEAR = ["fine", "normal", "damaged", "hazard", "broken", "exit"];

/** The pack's sections, each with its faces from best to worst. */
export const SECTIONS = {
  maidens: ["front"],
  captors: ["unresolved"],
  health: GEAR,
  heirlooms: GEAR,
  dresses: GEAR,
  items: GEAR,
  obstacles: ["resolved", "unresolved"],
  saviours: ["upper", "lower"],
  treasures: ["open", "closed"],
  gifts: ["front"],
};

export type Section = keyof typeof SECTIONS;
export type Pack = Record<Section, Record<string, Record<string, unknown>> | undefined>;
