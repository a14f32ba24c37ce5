/** Reads what is printed on a card, for faces that the view only names. */
import { createContext, type Texts, useContext } from "#tools";
import { type Face, type Pack, SECTIONS, type Section } from "./view";

export const SECTION_NAMES = Object.keys(SECTIONS) as Section[];
const BOTTOMS = ["hazard", "broken", "exit"];
const GREY_FACES = ["resolved", "broken", "closed"];

export const iconsIn = (written: unknown) =>
  String(written ?? "")
    .split(/\s+/)
    .filter(Boolean);

export class Printed {
  constructor(
    readonly pack: Pack,
    readonly texts: Texts,
  ) {}

  name(card: string): string {
    return this.texts.say(`card.${card}`);
  }

  /** One of the board's own labels. */
  say(key: string, facts?: Record<string, unknown>): string {
    return this.texts.say(`board.${key}`, facts);
  }

  section(card: string): Section {
    return SECTION_NAMES.find((section) => this.pack[section]?.[card]) ?? "items";
  }

  table(card: string): Record<string, unknown> {
    return this.pack[this.section(card)]?.[card] ?? {};
  }

  /** From best to worst. */
  faces(card: string): string[] {
    return SECTIONS[this.section(card)].filter((face) => !BOTTOMS.includes(face) || face in this.table(card));
  }

  rises(card: string, from: string, to: string): boolean {
    const faces = ["resolved", ...this.faces(card)];
    return faces.indexOf(to) < faces.indexOf(from);
  }

  face(card: string, face: string): Face {
    const table = this.table(card);
    const challenge = face === "unresolved" || face === "exit";
    return {
      card,
      face,
      icons: iconsIn(table[face]),
      ability: face === "resolved" ? [] : iconsIn(table.ability),
      grey: GREY_FACES.includes(face) || this.section(card) === "gifts",
      level: challenge ? Number(table.level ?? (this.section(card) === "obstacles" ? 0 : 4)) : undefined,
    };
  }

  /** The face that a card is known by, where no deck says how it lies. */
  usual(card: string): Face {
    const faces = this.faces(card);
    return this.face(
      card,
      faces.find((face) => face === "normal" || face === "unresolved") ?? faces[0] ?? "",
    );
  }
}

export const PrintedContext = createContext<Printed | undefined>(undefined);
export const usePrinted = () => useContext(PrintedContext) as Printed;
