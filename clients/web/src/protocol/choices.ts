import { within } from "./inputs";
import type { Action, ChoiceView, PromptView } from "./types";

/** The prompt's choices whose `do` holds all of `wanted`, as in `choicesOf(prompt, { kind: "move" })`. */
export function choicesOf(prompt: PromptView | undefined, wanted: Action = {}): ChoiceView[] {
  return Object.values(prompt?.choices ?? {}).filter((choice) =>
    Object.entries(wanted).every(([field, value]) => choice.do[field] === value),
  );
}

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** How `action` is sure to end the game, where that depends on what is picked. */
export type EndsOf = (choice: ChoiceView, action: Action) => ChoiceView["ends"];

/** The choice that `action` takes, if it has a warning, or loses the game while another answer does not. */
export function riskyChoice(prompt: PromptView, action: Action, endsOf?: EndsOf): ChoiceView | undefined {
  const choices = choicesOf(prompt);
  const taken = choices.find((choice) => offers(choice, action));
  if (!taken) return undefined;
  if (!taken.ends && endsOf?.(taken, action) === "loss") return { ...taken, ends: "loss" };
  const needlessLoss = taken.ends === "loss" && choices.some((choice) => choice.ends !== "loss");
  return needlessLoss || taken.about?.warning ? taken : undefined;
}

/** Whether `action` is this choice's `do` plus, for each pick, a listed value or one within its input. */
export function offers(choice: ChoiceView, action: Action | undefined): boolean {
  return (
    action !== undefined &&
    Object.entries(choice.do).every(([field, value]) => same(action[field], value)) &&
    Object.entries(choice.pick ?? {}).every(([field, values]) => {
      const limits = choice.input?.[field];
      return limits ? within(limits, action[field]) : values.some((each) => same(action[field], each));
    })
  );
}
