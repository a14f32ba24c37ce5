/** The part of an action that the player has chosen so far. */
import { type Action, type ChoiceView, choicesOf, offers, type PromptView } from "#tools";
import { aboutOf, type Game, livingUnits, type Square } from "./view";

export type Panel =
  "summon" | "market" | "hand" | "orders" | "reshuffle" | "bag" | "shop" | "recipes" | "keys";

export interface Intent {
  unit?: string;
  /** The choice whose squares are being picked, and the picks so far. */
  aim?: { name: string; picked: Action };
  tool?: "sheets" | "point";
  /** The square by which a sheet is held. */
  grip?: Square;
  panel?: Panel;
  /** What a finger has tapped once, to see what it would do; `at` is its square, if it has one. */
  preview?: { action: Action; at?: Square };
}

export const UNIT_FIELDS = ["target", "unit"];
const MAP_FIELDS = ["first", "second", "from", "to", "at", "sheet", ...UNIT_FIELDS];
const UNIT_KINDS = ["move", "attack", "skill", "deploy"];

/** The next thing to pick. The order is ours, since a map's keys may arrive in any. */
export const nextField = (choice: ChoiceView, picked: Action) =>
  MAP_FIELDS.find((field) => choice.pick?.[field] && !(field in picked));

export const allows = (choice: ChoiceView, picked: Action) =>
  Object.entries(picked).every(([field, value]) => choice.pick?.[field]?.includes(value));

export const nameOf = (prompt: PromptView | undefined, choice: ChoiceView) =>
  Object.entries(prompt?.choices ?? {}).find(([, each]) => each === choice)?.[0] ?? "";

export const isFriendlyFire = (choice: ChoiceView) => aboutOf(choice).variant === "ally";

export const ordersFor = (prompt: PromptView | undefined, unit: string | undefined) =>
  choicesOf(prompt, { unit }).filter((choice) => UNIT_KINDS.includes(String(choice.do.kind)));

/** The units with something to do besides hitting a friend. The master, who mostly stays put, comes last. */
export const readyUnits = (game: Game, prompt: PromptView | undefined) =>
  livingUnits(game)
    .map(([id]) => id)
    .filter((id) => ordersFor(prompt, id).some((choice) => !isFriendlyFire(choice)))
    .sort((one, other) => Number(one === "master") - Number(other === "master"));

/** Drops what is no longer on offer, and fills in the tool or the unit that a player would reach for. */
export function validIntent(said: Intent, game: Game, prompt: PromptView | undefined): Intent {
  const offered = choicesOf(prompt).some((choice) => offers(choice, said.preview?.action));
  const intent = offered ? said : { ...said, preview: undefined };
  const aimed = intent.aim && prompt?.choices[intent.aim.name];
  const aim = aimed && intent.aim && allows(aimed, intent.aim.picked) ? intent.aim : undefined;
  if (prompt?.key === "build") {
    return { ...intent, aim: aim ?? (intent.tool ? undefined : { name: "move_piece", picked: {} }) };
  }
  const kept = ordersFor(prompt, intent.unit ?? "").length > 0;
  if (kept || game.phase === "deploy") return { ...intent, aim, unit: kept ? intent.unit : undefined };
  const ready = readyUnits(game, prompt);
  // A hero who stopped for a chest goes on, since an order to another would cost her the steps that are left.
  const halfway = ready.find(
    (id) => game.phase === "heroes" && game.units[id]?.moved && prompt?.choices[`move:${id}`],
  );
  return { ...intent, aim, unit: halfway ?? ready.find((id) => !game.units[id]?.moved) ?? ready[0] };
}

const PANEL_OF: Record<string, Panel> = {
  draw_skill: "shop",
  buy_material: "shop",
  craft: "recipes",
  equip: "bag",
  unequip: "bag",
  reshuffle: "reshuffle",
  summon: "summon",
  list_trap: "orders",
  unlist_trap: "orders",
  reset_orders: "orders",
};

/** The dialog that holds a choice's button, if one does. */
export function panelOf(choice: ChoiceView, prompt: PromptView | undefined): Panel | undefined {
  const party = prompt?.key === "heroes_turn";
  if (choice.do.kind === "buy") return party ? "shop" : "market";
  if (choice.do.kind === "use") return party ? "bag" : "hand";
  return PANEL_OF[String(choice.do.kind)];
}

/** The intent that brings a hinted action into sight. */
export function showing(hint: Action, game: Game, prompt: PromptView | undefined): Intent {
  const choice = choicesOf(prompt).find((each) => offers(each, hint));
  if (!choice) return {};
  const unit = typeof choice.do.unit === "string" ? choice.do.unit : undefined;
  const kind = String(hint.kind);
  if (kind === "move_sheet") return { tool: "sheets", grip: game.dungeon?.sheets[Number(hint.sheet) - 1] };
  const plain = ["move", "deploy", "claim"].includes(kind) || (kind === "attack" && !isFriendlyFire(choice));
  const last = MAP_FIELDS.findLast((field) => choice.pick?.[field]);
  if (plain || !last) return { unit, panel: panelOf(choice, prompt) };
  const earlier = Object.keys(choice.pick ?? {}).filter((field) => field !== last);
  const picked = Object.fromEntries(earlier.map((field) => [field, hint[field]]));
  return { unit, aim: { name: nameOf(prompt, choice), picked } };
}
