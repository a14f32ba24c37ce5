/** The drawing for anything that a view or a pack can name. What we have not drawn gets a stand-in. */
import type { Cards } from "../view";
import { CARDS, MATERIALS, scroll, unknownMaterial } from "./cards";
import { MONSTERS, unknownMonster } from "./monsters";
import type { Drawing } from "./pen";
import { PEOPLE, unknownPerson } from "./people";
import { PIECES, SHAPES, STATUSES } from "./pieces";

const own = (drawings: Record<string, Drawing>, id: string) =>
  Object.hasOwn(drawings, id) ? drawings[id] : undefined;

function pictured(id: string, cards: Cards): Drawing | undefined {
  const picture = cards.pictures.get(id);
  return picture ? [{ d: "", fill: "none", stroke: "none", picture }] : undefined;
}

export const drawnUnit = (kind: string) => own(PEOPLE, kind) ?? own(MONSTERS, kind);

export const unitArt = (kind: string, cards: Cards): Drawing =>
  pictured(kind, cards) ??
  drawnUnit(kind) ??
  (cards.units[kind]?.role === "monster" ? unknownMonster(kind) : unknownPerson(kind));

export const cardArt = (id: string, cards: Cards): Drawing =>
  pictured(id, cards) ?? own(CARDS, id) ?? scroll(id, cards.effects[id]);

export const skillArt = (id: string, cards: Cards): Drawing =>
  pictured(id, cards) ?? scroll(id, cards.effects[id]);

export const materialArt = (id: string, cards: Cards): Drawing =>
  pictured(id, cards) ?? own(MATERIALS, id) ?? unknownMaterial(id);
export const pieceArt = (id: string): Drawing => own(PIECES, id) ?? drawnUnit(id) ?? [];
export const statusArt = (id: string): Drawing => own(STATUSES, id) ?? unknownMaterial(id);
export const shapeArt = (id: string): Drawing => own(SHAPES, id) ?? pieceArt("hidden");
