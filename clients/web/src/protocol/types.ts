export type * from "./schema";

export type Facts = Readonly<Record<string, unknown>>;
export type Action = Record<string, unknown>;

export interface GameEvent {
  readonly kind: string;
  readonly [fact: string]: unknown;
}
