/** Facts into sentences, in the player's language. The rules are in docs/texts.md. */
import errors from "../../../../protocol/fusefuda_protocol/catalogue/errors.json";
import results from "../../../../protocol/fusefuda_protocol/catalogue/results.json";
import room from "../../../../protocol/fusefuda_protocol/catalogue/room.json";
import web from "../../../../protocol/fusefuda_protocol/catalogue/web.json";
import { inLanguage, type Language } from "./languages";
import type { ChoiceView, Facts, GameEvent, PromptView } from "./types";

export type { Language };
export type Entries = Readonly<Record<string, Readonly<Record<string, string>>>>;
export type CommonKey = keyof typeof errors | keyof typeof results | keyof typeof room | keyof typeof web;

const common: Record<string, Entries[string]> = { ...errors, ...results, ...room, ...web };

const added = new Map<Language, Readonly<Record<string, string>>>();

/** The build leaves all but the English of the common catalogue out of the script: see tools/bundle.js. */
export function addLanguage(language: Language, texts: Readonly<Record<string, string>>): void {
  added.set(language, texts);
  Object.assign(common, withLanguages(common));
}

/** A part of the common catalogue in every language so far, for a screen that brings its own texts. */
export function withLanguages(entries: Entries): Entries {
  const whole = (key: string, entry: Entries[string]) => ({
    ...entry,
    ...Object.fromEntries([...added].map(([language, texts]) => [language, texts[key] ?? entry.en ?? key])),
  });
  return Object.fromEntries(Object.entries(entries).map(([key, entry]) => [key, whole(key, entry)]));
}

const PLACEHOLDER = /\{(\w+)(?::([\w.]+))?\}/g;

const raw = (fact: unknown) => String(fact ?? "");

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Fences off text that runs from right to left, which would otherwise pull its neighbours into its order. */
export const isolated = (text: string) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

/** The common catalogue under a game's own. `names` maps a seat to its player's name. */
export class Texts {
  private readonly entries: Map<string, Entries[string]>;

  private places: Map<string, number> | undefined;

  constructor(
    readonly language: Language,
    gameEntries: Entries = {},
    readonly names: Readonly<Record<string, string>> = {},
  ) {
    this.entries = new Map(Object.entries({ ...common, ...gameEntries }));
  }

  has(key: string): boolean {
    return this.entries.has(key);
  }

  keys(prefix: string): string[] {
    return [...this.entries.keys()].filter((key) => key.startsWith(prefix)).sort();
  }

  /** Where `key` stands in the catalogue, whose authors list things in their natural order. */
  place(key: string): number {
    this.places ??= new Map([...this.entries.keys()].map((each, place) => [each, place]));
    return this.places.get(key) ?? -1;
  }

  /** The text of `key`, filled in. An unknown key gives `fallback`, or else the key and a warning. */
  say(key: string, facts: Facts = {}, fallback?: string): string {
    const shown = (facts.shown ?? {}) as Facts;
    const entry = this.entries.get(`${key}.${raw(shown.variant ?? facts.variant)}`) ?? this.entries.get(key);
    const template = inLanguage(entry, this.language);
    if (template === undefined) {
      if (fallback === undefined) console.warn(`No text for ${key}`);
      return fallback ?? key;
    }
    return template.replace(PLACEHOLDER, (_, name, group) => {
      const fact: unknown = shown[name] ?? facts[name];
      return Array.isArray(fact)
        ? this.list(fact.map((item) => this.fact(item, group)))
        : isolated(this.fact(fact, group));
    });
  }

  event(event: GameEvent): string {
    const facts = typeof event.name === "string" ? { ...event, name: this.name(event.name) } : event;
    return this.say(`event.${event.kind}`, facts, event.kind);
  }

  /** A name as it is shown. The server names its bots in English. */
  name(name: string): string {
    const number = /^Bot (\d+)$/.exec(name)?.[1];
    return number ? this.say("web.bot.name", { number }) : name;
  }

  prompt(prompt: Pick<PromptView, "key" | "about">): string {
    return this.say(`prompt.${prompt.key}`, prompt.about, prompt.key);
  }

  choice(choice: ChoiceView): string {
    const plain = Object.values(choice.do).map(raw).join(" ");
    return this.say(`choice.${choice.do.kind}`, { ...choice.do, ...choice.about }, plain);
  }

  pick(field: string): string {
    return this.say(`pick.${field}`, {}, field);
  }

  value(field: string, value: unknown): string {
    if (Array.isArray(value))
      return this.list(value.map((item) => this.value(field, item))) || this.say("input.nothing");
    const isCard = field === "card" || field === "cards";
    const plain = isCard ? this.say(`card.${raw(value)}`, {}, raw(value)) : raw(value);
    return this.say(`value.${field}`, { value }, plain);
  }

  /** `message` is shown only in English, or if the refusal is of a kind that comes with no facts. */
  error(code: string, message: string, facts?: Facts | null): string {
    if (facts?.variant !== undefined && !this.has(`error.${code}.${raw(facts.variant)}`))
      return this.language === "en" ? message : this.say("error.unexplained");
    return this.say(`error.${code}`, { ...facts, message }, message);
  }

  list(items: readonly string[]): string {
    return items.map(isolated).join(this.say("language.between_items"));
  }

  /** Runs together those that are there. */
  sentences(sentences: readonly (string | false | null | undefined)[]): string {
    return sentences.filter(Boolean).join(this.say("language.between_sentences"));
  }

  private fact(fact: unknown, group: string | undefined): string {
    if (Array.isArray(fact)) return this.list(fact.map((item) => this.fact(item, group)));
    const text = raw(fact);
    if (group === undefined) return text;
    if (group === "seat") return this.names[text] ?? text;
    const [name, number] = text.split("#");
    const known = inLanguage(this.entries.get(`${group}.${name}`), this.language);
    return known === undefined ? text : number === undefined ? known : `${known} ${number}`;
  }
}
