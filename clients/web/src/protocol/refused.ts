/** A refusal by the server, or of a file. `code` finds its text, as `error.<code>`. */
export class Refused extends Error {
  constructor(
    readonly code: string,
    message = code,
  ) {
    super(message);
  }
}
