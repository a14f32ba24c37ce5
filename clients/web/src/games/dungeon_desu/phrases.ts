/** Forecasts and reasons in the player's language. */
import type { Action, ChoiceView } from "#tools";
import { endsOfRange, type Forecast, signed } from "./forecast";
import type { Table } from "./table";
import { aboutOf } from "./view";
import type { Result } from "./wire";

export interface Phrase {
  words: string;
  /** It depends on the dice, on a hidden chip, or on the other side. */
  unsure?: boolean;
}

export function resultPhrases(result: Result, { texts, name }: Table): Phrase[] {
  const say = (key: string, facts = {}, unsure = false) => ({
    words: texts.say(`result.${key}`, facts),
    unsure,
  });
  const change = (key: string, range: readonly number[] | undefined, facts = {}) => {
    if (!range) return [];
    const [least, most] = endsOfRange(range).map(signed);
    return say(key, { ...facts, change: most ? say("range", { least, most }).words : least }, !!most);
  };
  return [
    ...Object.entries(result.hp ?? {}).map(([unit, range]) => change("hp", range, { name: name(unit) })),
    ...(result.falls ?? []).map((unit) => say("falls", { name: name(unit) })),
    ...(result.may_fall ?? []).map((unit) => say("may_fall", { name: name(unit) }, true)),
    ...Object.entries(result.statuses ?? {}).map(([unit, statuses]) =>
      say("statuses", { name: name(unit), statuses }),
    ),
    result.breaks ? say("breaks", { cards: result.breaks }) : [],
    change("gold", result.gold),
    change("mana", result.mana),
    ...(["futile", "chip", "may_win", "may_lose"] as const).map((key) =>
      result[key] ? say(key, {}, key !== "futile") : [],
    ),
  ].flat();
}

export function forecastPhrases({ choice, action, result, path, threats }: Forecast, table: Table): Phrase[] {
  const { texts, name } = table;
  const { swap, no_swap: tooNear, hits, results } = aboutOf(choice);
  const phrases = resultPhrases(result, table);
  if (path) phrases.unshift({ words: texts.say("board.path", { steps: path.length - 1 }) });
  if (hits?.length && !results) phrases.push({ words: texts.say("board.hits", { names: hits.map(name) }) });
  if (swap !== undefined) {
    const variant = swap && !tooNear?.includes(String(action.at)) ? undefined : "not";
    phrases.push({ words: texts.say("board.swappable", { variant }) });
  }
  if (threats?.length)
    phrases.push({ words: texts.say("board.threats", { names: threats.map(name) }), unsure: true });
  else if (threats) phrases.push({ words: texts.say("board.threats.none") });
  return phrases;
}

/** What the action is, in a few words. */
export function headline({ choice, action }: Forecast, { texts, name }: Table): string {
  const named = (field: string) => action[field] && name(String(action[field]));
  const facts = { ...action, name: named("unit"), whom: named("target") ?? action.at, variant: undefined };
  const aimed = ["skill", "use"].includes(String(action.kind)) && !facts.whom ? "plain" : undefined;
  return texts.say(`board.plan.${action.kind}`, { ...facts, variant: aimed }, texts.choice(choice));
}

const PARTY_PANELS = ["bag", "shop", "recipes"];
/** The reason for a value that a choice on offer leaves out, when the prompt names no other. */
const UNAFFORDABLE: Record<string, string> = { heroes: "no_gold", master: "no_mana" };

/** Why the choice with this `do` is missing, or else `found` without these picks. */
export function whyOff(wanted: Action, picked: Action, found: ChoiceView | undefined, table: Table): string {
  const { game, seat, prompt, texts, intent } = table;
  const visiting = game.sides[seat ?? ""] === "master" && PARTY_PANELS.includes(intent.panel ?? "");
  if (visiting) return texts.say("board.off.other_side");
  if (!prompt)
    return texts.say(
      game.sides[seat ?? ""] && game.phase !== "over" ? "board.off.waiting" : "board.off.watching",
    );
  if (game.draft) {
    const problems = Object.keys(game.draft.problems);
    if (wanted.kind === "ready") return texts.say("prompt.build.illegal", { problems });
    if (wanted.kind !== "place") return texts.say("board.off.no_piece");
    return texts.say(game.draft.stock[String(wanted.piece)] === 0 ? "board.off.no_stock" : "off.no_square");
  }
  const { off } = aboutOf(prompt);
  if (!off) return texts.say(game.phase === "deploy" ? "board.off.deploying" : "board.off.asked");
  const choice = [wanted.kind, wanted.unit, wanted.skill, wanted.card].filter(Boolean).join(":");
  const reason =
    off[[choice, ...Object.values(picked)].join(":")] ??
    off[`unit:${wanted.unit}`] ??
    off[choice] ??
    (found && UNAFFORDABLE[game.phase]);
  return texts.say(reason ? `off.${reason}` : "board.off.other_side");
}
