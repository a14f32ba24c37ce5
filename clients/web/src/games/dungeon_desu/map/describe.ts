/** A square in words, for a screen reader: where it is, what it holds, and what Enter would do. */
import type { Texts } from "#tools";
import { isHinted, type Mark } from "../marks";
import { resultPhrases } from "../phrases";
import type { Table } from "../table";
import { type Square, unitAt } from "../view";

export const pieceName = (piece: string, texts: Texts) =>
  texts.say(piece === "rock" ? "board.rock" : `piece.${piece}`);

export function describeUnit(id: string, { shown, texts, name }: Table): string {
  const unit = shown.units[id];
  if (!unit?.at) return texts.say("board.unit.fallen", { name: name(id) });
  const turn = unit.acted
    ? texts.say("board.unit.done")
    : texts.say("board.unit.steps", { steps: unit.steps });
  return texts.list([
    texts.say("board.unit.health", { name: name(id), hp: unit.hp, max: unit.max_hp }),
    ...Object.keys(unit.statuses).map((status) => texts.say(`status.${status}`)),
    ...(shown.phase === unit.side ? [turn] : []),
  ]);
}

export function describeSquare(
  at: Square,
  piece: string | undefined,
  mark: Mark | undefined,
  table: Table,
): string {
  const { shown, texts, hint } = table;
  const unit = unitAt(shown, at);
  const faults = Object.entries(shown.draft?.problems ?? {}).filter(([, squares]) => squares.includes(at));
  const parts = [
    at,
    unit && describeUnit(unit, table),
    unit && texts.say(`side.${shown.units[unit]?.side}`),
    piece && pieceName(piece, texts),
    shown.supply?.laid.includes(at) && texts.say("board.just_laid"),
    ...faults.map(([problem]) => texts.say(`problem.${problem}`)),
    mark && texts.say(`board.mark.${mark.look}`),
    ...resultPhrases(mark?.result ?? {}, table).map(({ words }) => words),
    mark?.result?.ends && texts.say(`ends.${mark.result.ends}`),
    !!mark?.threats?.length && texts.say("board.threats", { names: mark.threats.map(table.name) }),
    mark && isHinted(mark, hint) && texts.say("board.hinted"),
  ];
  return texts.list(parts.filter((part): part is string => !!part));
}
