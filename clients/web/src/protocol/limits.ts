export const SUBPROTOCOL = "fusefuda.v1";
export const MAX_NAME = 40;
export const MAX_TOURNAMENT_NAME = 60;
export const MAX_CHAT = 500;
/** Leaves room for the rest of the message in a frame of 32 KiB. */
export const MAX_DRAFT_BYTES = 31 * 1024;
export const MAX_REPLAY_BYTES = 32 * 1024 * 1024;

/** At most `most` whole characters, with no half of a surrogate pair, which would be invalid UTF-8. */
export const clipped = (text: string, most: number) =>
  [...text.replace(/\p{Cs}/gu, "").trim()].slice(0, most).join("");
