/** Finds a card's faces among those that the server resolved, and its words among the texts. */
import { createContext, type Texts, useContext } from "#tools";
import type { CallView, FanCard, PrintedCard, PrintedFace, QuestView, ResolvedCards } from "./wire";

/** Anything that can be drawn as a card: an encounter, a card in a fan, or a face from the pack. */
export type Face = Omit<PrintedFace, "grey"> & Partial<FanCard>;
export type Section = PrintedCard["section"];

export class Lookup {
  constructor(
    readonly cards: ResolvedCards,
    readonly texts: Texts,
    readonly pictures: ReadonlyMap<string, string>,
    /** An EXIT needs both of its sets. */
    private readonly strict = false,
  ) {}

  name(card: string): string {
    return this.texts.say(`card.${card}`);
  }

  /** One of the board's own labels. */
  say(key: string, facts?: Record<string, unknown>): string {
    return this.texts.say(`board.${key}`, facts);
  }

  /** The `notes` or `costs` of a forecast, in words. */
  notes(notes: readonly string[]): string {
    return this.say("notes", { notes });
  }

  /** How a call for help stands. */
  call({ waiting, declined }: CallView): string {
    return this.say("calling", {
      declined,
      variant: waiting ? "waiting" : declined.length > 0 && "declined",
    });
  }

  need(card: string): string {
    const strict = `strict_need.${card}`;
    return this.texts.say(this.strict && this.texts.has(strict) ? strict : `need.${card}`);
  }

  /** A replay's pack may have a card that the installed one lacks. It is drawn as a blank item. */
  card(card: string): PrintedCard {
    return this.cards.by_id[card] ?? { section: "items", faces: [] };
  }

  face(card: string, face: string | undefined): PrintedFace {
    const blank = { card, face: face ?? "front", icons: [], grey: false };
    return this.card(card).faces.find((each) => each.face === face) ?? blank;
  }

  asItLies(card: string, quest: QuestView): PrintedFace {
    return this.face(card, quest.cards[card]);
  }

  rises(card: string, from: string, to: string): boolean {
    const bestFirst = this.card(card).faces.map(({ face }) => face);
    return bestFirst.indexOf(to) < bestFirst.indexOf(from);
  }

  /** The face to picture a card by, where no deck says how it lies. */
  usual(card: string): PrintedFace {
    const { faces } = this.card(card);
    const usual = faces.find(({ face }) => face === "normal" || face === "unresolved") ?? faces[0];
    return this.face(card, usual?.face);
  }
}

export const LookupContext = createContext<Lookup | undefined>(undefined);
export const useLookup = () => useContext(LookupContext) as Lookup;
