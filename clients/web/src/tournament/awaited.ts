import { signal } from "@preact/signals";

/** The live event that this tab last showed as hers. Its next round calls her from a replay or from home. */
export const awaitedEvent = signal<string>();
