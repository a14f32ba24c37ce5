/** A game's room options, read from its JSON Schema. */
import type { GameFacts } from "../../protocol/types";

interface Schema {
  type?: string;
  enum?: unknown[];
  anyOf?: Schema[];
  minimum?: number;
  maximum?: number;
  default?: unknown;
  title?: string;
  for_one_player?: unknown[];
}

export interface Option {
  field: string;
  title: string;
  type: string | undefined;
  /** Absent if the game works it out from the other options. */
  initial: unknown;
  /** Absent if there are too many to list. */
  values: unknown[] | undefined;
  /** The values for a table of one. The others are for a table of several. Absent if all suit both. */
  forOnePlayer: unknown[] | undefined;
  least: number | undefined;
  most: number | undefined;
}

const MOST_LISTED = 12;

export function optionsOf(game: GameFacts): Option[] {
  return Object.entries((game.options.properties ?? {}) as Record<string, Schema>).map(([field, outer]) => {
    const schema = { ...outer.anyOf?.find(({ type }) => type !== "null"), ...outer };
    const { type, minimum: least, maximum: most } = schema;
    const length = type === "integer" ? (most ?? Infinity) - (least ?? -Infinity) + 1 : Infinity;
    const range =
      length <= MOST_LISTED ? Array.from({ length }, (_, step) => (least ?? 0) + step) : undefined;
    const values = field === "pack" ? game.packs.map(({ id }) => id) : (schema.enum ?? range);
    return {
      field,
      title: schema.title ?? field,
      type,
      initial: schema.default ?? undefined,
      values,
      forOnePlayer: field === "players" ? [1] : schema.for_one_player,
      least,
      most,
    };
  });
}
