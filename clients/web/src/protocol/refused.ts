import type { Facts } from "./types";

/** A refusal by the server, or of a file. `code` finds its text, as `error.<code>`, and `facts` fill it. */
export class Refused extends Error {
  constructor(
    readonly code: string,
    message = code,
    readonly facts?: Facts | null,
  ) {
    super(message);
  }
}
