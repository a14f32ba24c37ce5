/** What the server says of an action before it is sent. Nothing is worked out here, only read. */
import { type Action, type ChoiceView, choicesOf, offers, type PromptView } from "#tools";
import { floorOf, placeOf, squareAt } from "./squares";
import { aboutOf, type Game, type Square } from "./view";
import type { Result } from "./wire";

export interface Forecast {
  choice: ChoiceView;
  action: Action;
  result: Result;
  /** Of a move: its squares, from the unit's own. */
  path?: Square[];
  /** Of a move: the foes that could hit its last square in their next turn. */
  threats?: string[];
}

/** What a choice will do with these picks. */
export function resultOf(choice: ChoiceView | undefined, picked: Action): Result {
  const { results = {} } = aboutOf(choice);
  const own = Object.keys(choice?.pick ?? {}).map((field) => results[String(picked[field])]);
  const result = own.find(Boolean) ?? results["*"] ?? {};
  return choice?.ends ? { ...result, ends: choice.ends } : result;
}

/** Each step is a digit, as on a keypad. */
function pathOf(choice: ChoiceView, from: Square, to: Square): Square[] | undefined {
  const steps = aboutOf(choice).paths?.split(" ")[choice.pick?.to?.indexOf(to) ?? -1];
  if (steps === undefined) return undefined;
  let [x, y] = placeOf(from);
  const onward = [...steps].map((digit) => {
    x += ((Number(digit) - 1) % 3) - 1;
    y += 1 - Math.floor((Number(digit) - 1) / 3);
    return squareAt(x, y);
  });
  return [from, ...onward];
}

/** Gives the foes that could hit a square. Nothing, if the prompt does not say. */
export function threatsIn({ dungeon }: Game, prompt: PromptView): (at: Square) => string[] | undefined {
  const { threats } = aboutOf(prompt);
  if (!threats || !dungeon) return () => undefined;
  const inReadingOrder = floorOf(dungeon).sort((one, other) => {
    const [[x, y], [otherX, otherY]] = [placeOf(one), placeOf(other)];
    return y - otherY || x - otherX;
  });
  const zones = Object.entries(threats).map(([foe, bits]) => [foe, BigInt(`0x${bits}`)] as const);
  return (at) =>
    zones.filter(([, zone]) => (zone >> BigInt(inReadingOrder.indexOf(at))) & 1n).map(([foe]) => foe);
}

/** Nothing, if the action is not on offer. */
export function forecastOf(
  action: Action | undefined,
  game: Game,
  prompt: PromptView | undefined,
): Forecast | undefined {
  const choice = action && choicesOf(prompt).find((each) => offers(each, action));
  if (!action || !choice || !prompt) return undefined;
  const forecast = { choice, action, result: resultOf(choice, action) };
  if (action.kind !== "move") return forecast;
  const [from, to] = [game.units[String(action.unit)]?.at ?? "", String(action.to)];
  return { ...forecast, path: pathOf(choice, from, to), threats: threatsIn(game, prompt)(to) };
}

/** A change with its sign. */
export const signed = (change: number) => `${change < 0 ? "−" : change > 0 ? "+" : ""}${Math.abs(change)}`;

/** The two ends of a change, the one nearer to nothing first; one alone if it is sure. */
export const endsOfRange = (range: readonly number[]) =>
  [...new Set(range)].sort((one, other) => Math.abs(one) - Math.abs(other));
