/** What a click on each square would do now. All of it is read from the prompt's choices. */
import { type Action, type ChoiceView, choicesOf, type PromptView } from "#tools";
import { resultOf, threatsIn } from "./forecast";
import { type Intent, isFriendlyFire, nextField, ordersFor, UNIT_FIELDS } from "./intent";
import { floorOf, sheetSquares, shifted } from "./squares";
import { type Game, livingUnits, type Side, type Square } from "./view";
import type { Result } from "./wire";

export interface Mark {
  /** `unit` selects a unit, `lift` takes up a piece, `drop` lets go of it again. */
  look: "step" | "strike" | "place" | "target" | "unit" | "lift" | "drop" | "remove";
  /** Sent, if the click completes one. */
  action?: Action;
  /** What the player is doing afterwards. */
  next: Intent;
  result?: Result;
  /** Of a move: the foes that could hit the square in their next turn. */
  threats?: string[];
}

export type Marks = Map<Square, Mark>;

export function marksOf(game: Game, prompt: PromptView | undefined, intent: Intent): Marks {
  if (!game.dungeon || !prompt || intent.tool === "point") return new Map();
  if (intent.tool === "sheets") return sheetMarks(game, prompt, intent);
  const aimed = intent.aim && prompt.choices[intent.aim.name];
  return aimed ? aimMarks(game, prompt, intent, aimed) : unitMarks(game, prompt, intent);
}

function squaresOf(game: Game, field: string, value: unknown): Square[] {
  if (field === "sheet") {
    const corner = game.dungeon?.sheets[Number(value) - 1];
    return corner && game.dungeon ? sheetSquares(corner, game.dungeon.sheet_size) : [];
  }
  const at = UNIT_FIELDS.includes(field) ? game.units[String(value)]?.at : String(value);
  return at ? [at] : [];
}

function unitMarks(game: Game, prompt: PromptView, { unit }: Intent): Marks {
  const marks: Marks = new Map();
  const threatsAt = threatsIn(game, prompt);
  const deploying = game.phase === "deploy";
  for (const [id, { at }] of livingUnits(game)) {
    if (ordersFor(prompt, id).length) marks.set(at, { look: "unit", next: { unit: id } });
  }
  for (const choice of ordersFor(prompt, unit ?? "")) {
    for (const to of choice.pick?.to ?? []) {
      marks.set(String(to), {
        look: "step",
        action: { ...choice.do, to },
        next: deploying ? {} : { unit },
        result: resultOf(choice, { to }),
        threats: threatsAt(String(to)),
      });
    }
    if (choice.do.kind !== "attack" || isFriendlyFire(choice)) continue;
    for (const target of choice.pick?.target ?? []) {
      for (const at of squaresOf(game, "target", target)) {
        const result = resultOf(choice, { target });
        marks.set(at, { look: "strike", action: { ...choice.do, target }, next: { unit }, result });
      }
    }
  }
  const held = deploying && unit && game.units[unit];
  if (held) marks.set(held.at, { look: "drop", next: {} });
  return marks;
}

function aimMarks(game: Game, prompt: PromptView, { unit, aim }: Intent, choice: ChoiceView): Marks {
  const marks: Marks = new Map();
  const field = aim && nextField(choice, aim.picked);
  if (!aim || !field) return marks;
  const building = prompt.key === "build";
  const afresh = { aim: { name: aim.name, picked: {} } };
  // The editor's tool stays selected, and so does a monster's card, for summoning several.
  const after = building ? afresh : choice.do.kind === "summon" ? { aim } : { unit };
  for (const value of choice.pick?.[field] ?? []) {
    const picked = { ...aim.picked, [field]: value };
    const mark: Mark = nextField(choice, picked)
      ? { look: "lift", next: { unit, aim: { name: aim.name, picked } } }
      : {
          look: lookOf(choice, field, game.units[String(value)]?.side, game),
          action: { ...choice.do, ...picked },
          next: after,
          result: resultOf(choice, picked),
        };
    for (const at of squaresOf(game, field, value)) marks.set(at, mark);
  }
  const lifted = liftedSquare({ aim });
  if (lifted) marks.set(lifted, { look: "drop", next: afresh });
  if (choice.do.kind === "place") {
    // A second click with the same piece takes it off again.
    for (const at of (prompt.choices.remove?.pick?.at ?? []) as Square[]) {
      if ((game.chips[at] ?? "block") !== choice.do.piece) continue;
      marks.set(at, { look: "remove", action: { kind: "remove", at }, next: afresh });
    }
  }
  return marks;
}

function lookOf(choice: ChoiceView, field: string, side: Side | undefined, game: Game): Mark["look"] {
  if (choice.do.kind === "attack" || (side && side !== game.phase)) return "strike";
  if (choice.do.kind === "remove") return "remove";
  return side || field === "second" ? "target" : "place";
}

function sheetMarks({ dungeon }: Game, prompt: PromptView, { grip }: Intent): Marks {
  const marks: Marks = new Map();
  const tool = "sheets";
  if (!dungeon) return marks;
  if (!grip) {
    for (const at of floorOf(dungeon)) marks.set(at, { look: "lift", next: { tool, grip: at } });
    return marks;
  }
  for (const choice of choicesOf(prompt, { kind: "move_sheet" })) {
    const from = dungeon.sheets[Number(choice.do.sheet) - 1];
    if (!from || !sheetSquares(from, dungeon.sheet_size).includes(grip)) continue;
    for (const corner of (choice.pick?.corner ?? []) as Square[]) {
      marks.set(shifted(grip, from, corner), {
        look: "place",
        action: { ...choice.do, corner },
        next: { tool },
      });
    }
  }
  return marks.set(grip, { look: "drop", next: { tool } });
}

/** The square of the piece, chip or sheet that has been taken up. */
export const liftedSquare = ({ aim, grip }: Intent) =>
  grip ?? ((aim?.picked.from ?? aim?.picked.first) as Square | undefined);

/** As much of an action as a click on this mark settles. Nothing, if it only lets go or changes nothing. */
export function leadOf({ look, action, next }: Mark, prompt: PromptView | undefined, intent: Intent) {
  if (look === "unit" && next.unit !== intent.unit) return { unit: next.unit };
  if (look === "lift" && next.aim) return { ...prompt?.choices[next.aim.name]?.do, ...next.aim.picked };
  return action;
}

export const isHinted = (mark: Mark, hint: Action | undefined) =>
  !!hint && !!mark.action && Object.entries(mark.action).every(([field, value]) => hint[field] === value);
