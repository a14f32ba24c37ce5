/** What a player has typed or chosen in a room and the server has not yet heard. It outlives the page. */
import type { Act, Chat } from "../protocol/types";
import { stored } from "./storage";

export interface Unsent {
  /** The chat line being written, and whether it is for the team alone. */
  typed?: string;
  toTeam?: boolean;
  /** Sent, or waiting for a connection, and not yet confirmed. */
  messages?: readonly (Act | Chat)[];
}

/** As many as the seats that are kept, so that no held seat's "Team only" is forgotten. */
const MOST_KEPT = 200;

/** One browser may hold several seats of a room, and watch it too. */
export const placeOf = (code: string, token: string | null | undefined) => `${code} ${token ?? ""}`;

/** The latest first. */
const places = stored<ReadonlyArray<Unsent & { place: string }>>("unsent", []);

export const unsentAt = (place: string): Unsent => places.value.find((each) => each.place === place) ?? {};

export function isTalking(place: string): boolean {
  const { typed, messages = [] } = unsentAt(place);
  return !!typed || messages.some((message) => message.t === "chat");
}

export function keepUnsent(place: string, news: Unsent): void {
  const now = { ...unsentAt(place), ...news, place };
  const others = places.peek().filter((each) => each.place !== place);
  places.value =
    now.typed || now.toTeam || now.messages?.length ? [now, ...others].slice(0, MOST_KEPT) : others;
}
