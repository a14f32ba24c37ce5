/** Sorts any view into labelled fields, by docs/default-table.md. The terminal's boards/layout.py agrees. */
import { isMap } from "../protocol/merge-patch";
import type { Texts } from "../protocol/texts";

export type Piece =
  | { kind: "text" | "counter"; text: string }
  | { kind: "backs"; count: number }
  | { kind: "dice"; faces: number[] }
  | { kind: "hand"; cards: string[] }
  | { kind: "grid"; rows: Square[][] }
  | { kind: "group"; fields: Field[] };

export interface Square {
  text: string;
  seat?: string;
}

export interface Field {
  label: string;
  piece: Piece;
}

export interface Layout {
  own: Field[];
  common: Field[];
  /** Everyone but the viewer. */
  others: Map<string, Field[]>;
}

const OWN_NAME = /^(hand|me|mine|you)$|^(my|your|own)_/;
const DEEPEST = 8;
const NOTHING: Piece = { kind: "text", text: "–" };

const isScalar = (value: unknown) => typeof value !== "object" || value === null;
const isWhole = (value: unknown): value is number => Number.isInteger(value);
const lastName = (path: string) => path.slice(path.lastIndexOf(".") + 1);

function humanised(name: string): string {
  const words = name.replace(/([a-z])([A-Z])/g, (_, end, start) => `${end} ${start.toLowerCase()}`);
  return words.replace(/_+/g, " ").replace(/^./, (first) => first.toUpperCase());
}

function isGrid(value: unknown[], hinted: boolean): value is (string | unknown[])[] {
  const isRow = (row: unknown) =>
    Array.isArray(row) ? row.every(isScalar) : hinted && typeof row === "string";
  if (!value.every(isRow)) return false;
  const widths = new Set(value.map((row) => (row as unknown[]).length));
  return hinted || (value.length > 1 && widths.size === 1 && !widths.has(0));
}

export class Sorter {
  private readonly hints: Map<string, string>;

  constructor(
    hints: Readonly<Record<string, string>>,
    private readonly seats: readonly string[],
    private readonly texts: Texts,
  ) {
    this.hints = new Map(Object.entries(hints));
  }

  layout(game: unknown, viewer: string | undefined): Layout {
    const own: Field[] = [];
    const common: Field[] = [];
    const others = new Map(this.seats.filter((seat) => seat !== viewer).map((seat) => [seat, [] as Field[]]));
    const deal = (seat: string, path: string, value: unknown) =>
      (others.get(seat) ?? own).push(...this.spread(path, value));
    for (const [name, value] of this.shown(isMap(game) ? game : {}, "")) {
      const parts = isMap(value) ? Object.entries(value) : undefined;
      const hint = this.hints.get(name);
      if (this.seats.includes(name)) deal(name, "", value);
      else if (parts?.every(([key]) => this.seats.includes(key)))
        for (const [seat, part] of parts) deal(seat, name, part);
      else if (viewer && (hint ? hint.startsWith("own") : OWN_NAME.test(name))) deal(viewer, name, value);
      else common.push(this.field(name, value, "", 0));
    }
    return { own, common, others };
  }

  /** A player's map of things needs no heading besides her name. */
  private spread(path: string, value: unknown): Field[] {
    const field = this.field(path, value, "", 0);
    return field.piece.kind === "group" && isMap(value) && !this.kindOf(path) ? field.piece.fields : [field];
  }

  private kindOf(path: string): string {
    return this.hints.get(path)?.replace(/^own ?/, "") ?? "";
  }

  private below(path: string, key: string): string {
    return this.seats.includes(key) ? path : path ? `${path}.${key}` : key;
  }

  private shown(map: Record<string, unknown>, path: string): [string, unknown][] {
    const hinted = [...this.hints.keys()];
    const rank = (key: string) => {
      const place = hinted.findIndex((each) => `${each}.`.startsWith(`${this.below(path, key)}.`));
      return place < 0 ? hinted.length : place;
    };
    return Object.entries(map)
      .filter(([key]) => this.kindOf(this.below(path, key)) !== "hidden")
      .sort(([one], [other]) => rank(one) - rank(other));
  }

  private field(path: string, value: unknown, inherited: string, depth: number): Field {
    const name = lastName(path);
    const label = this.texts.say(`field.${path}`, {}, this.texts.say(`field.${name}`, {}, humanised(name)));
    return { label, piece: this.piece(path, value, this.kindOf(path) || inherited, depth) };
  }

  private piece(path: string, value: unknown, kind: string, depth: number): Piece {
    if (depth > DEEPEST) return { kind: "text", text: "…" };
    const name = lastName(path);
    const items: unknown[] = Array.isArray(value) ? value : [value];
    if (value === "" || !(isMap(value) ? Object.keys(value) : items).length) return NOTHING;
    if (isMap(value) && kind !== "card") {
      const bySeat = Object.keys(value).some((key) => this.seats.includes(key));
      if (!bySeat && this.texts.has(`value.${name}`))
        return { kind: "text", text: this.texts.say(`value.${name}`, value) };
      const fields = this.shown(value, path).map(([key, item]) => {
        const field = this.field(this.below(path, key), item, kind, depth + 1);
        return this.seats.includes(key) ? { ...field, label: this.word("", key) } : field;
      });
      return { kind: "group", fields };
    }
    if (kind === "hand" && isWhole(value)) return value > 0 ? { kind: "backs", count: value } : NOTHING;
    if ((kind === "hand" || kind === "card") && !items.some(Array.isArray))
      return { kind: "hand", cards: items.map((card) => this.card(name, card)) };
    if (kind === "dice" && items.every(isWhole)) return { kind, faces: items };
    if (kind === "counter" && typeof value === "number") return { kind, text: String(value) };
    if (Array.isArray(value) && (kind === "grid" || !kind) && isGrid(value, kind === "grid"))
      return { kind: "grid", rows: value.map((row) => [...row].map((each) => this.square(name, each))) };
    if (items.every(isScalar))
      return { kind: "text", text: this.texts.list(items.map((item) => this.word(name, item))) };
    const fields = items.map((item, index) => ({
      label: String(index + 1),
      piece: this.piece(path, item, kind, depth + 1),
    }));
    return { kind: "group", fields };
  }

  private word(name: string, value: unknown): string {
    const { texts } = this;
    if (typeof value === "boolean") return texts.say(value ? "table.yes" : "table.no");
    const text = String(value ?? "");
    if (this.seats.includes(text)) return texts.names[text] ?? text;
    return texts.say(`${name}.${text}`, {}, texts.value(name, value));
  }

  private card(name: string, card: unknown): string {
    if (!isMap(card)) return this.texts.say(`card.${card}`, {}, this.word(name, card));
    const parts = Object.entries(card).filter(([, part]) => isScalar(part));
    return this.texts.say(`value.${name}`, card, parts.map(([key, part]) => this.word(key, part)).join(" "));
  }

  private square(name: string, value: unknown): Square {
    if (value === "" || value === "." || value === " ") return { text: "" };
    const text = this.word(name, value);
    return typeof value === "string" && this.seats.includes(value) ? { text, seat: value } : { text };
  }
}
