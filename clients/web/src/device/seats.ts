/** The seats that this device holds, and what it needs to check their dice afterwards. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { newToken } from "../protocol/codes";
import { keyIsShared } from "./identity";
import { stored } from "./storage";

export interface HeldSeat {
  code: string;
  token: string;
  /** Absent for a seat carried here: the device that first sat down gave the entropy. */
  entropy?: string;
  /** As first shown, before this device sent its entropy. */
  commitment?: string;
  /** The match had not begun when the commitment was first shown. */
  early?: boolean;
  /** The seat's link was shown or followed here, so another device may hold the seat too. */
  shared?: boolean;
  /** In a rematch: the seat was first taken on another device, and keeps that one's profile. */
  carried?: boolean;
  /** The profile key that goes with the token. */
  profile?: string;
  /** The token opens the seat that the profile holds, and never takes a free one. */
  resume?: boolean;
  /** As this device was told when the match ended. */
  winners?: readonly string[];
  seat?: string;
  /** In a rematch: her name at the last table, in case her seat was not kept for her. */
  name?: string;
  /** In a quick match: the side that she asked for, to search again with. */
  wishedSide?: string;
  /** Say ready without being asked, once: nobody is waited for. */
  eager?: boolean;
  /** She has agreed to rated play, in quick match or at the last table, so `eager` holds for that too. */
  rated?: boolean;
  over?: boolean;
  /** A lesson or other practice, which is not among the player's games. */
  practice?: boolean;
  /** The server has dropped the room, or the player took it off her list. The rest is kept for a replay opened from disk. */
  gone?: boolean;
}

const MOST_KEPT = 200;
const TABS_AGREE_MS = 3000;

/** The latest first. */
export const heldSeats = stored<readonly HeldSeat[]>("seats", []);

export const seatIn = (code: string) => heldSeats.peek().find((held) => held.code === code);

export function holdSeat(held: HeldSeat): void {
  const kept = [held, ...heldSeats.peek().filter(({ code }) => code !== held.code)];
  if (kept.length > MOST_KEPT)
    kept.splice(
      kept.findLastIndex(({ over, gone }) => over || gone),
      1,
    );
  heldSeats.value = kept;
}

export function holdNewSeat(code: string, known: Partial<HeldSeat> = {}): void {
  const held = { code, token: newToken(), entropy: newToken(), ...known };
  holdSeat(held);
  // Another tab that stores a seat in the same instant has not seen this one, and writes over it.
  const restore = ({ oldValue }: StorageEvent) => {
    if (oldValue?.includes(held.entropy) && !seatIn(code)) holdSeat(held);
  };
  addEventListener("storage", restore, { signal: AbortSignal.timeout(TABS_AGREE_MS) });
}

/** Never leaves this browser. */
const rematchSecret = stored("rematch-secret", "");
rematchSecret.value ||= newToken();

/** All tabs go to a rematch at once and the server keeps the first entropy, so each works out the same. */
export function holdRematchSeat(
  code: string,
  token: string,
  before: HeldSeat | undefined,
  name?: string,
): void {
  const entropy = bytesToHex(sha256(utf8ToBytes(rematchSecret.peek() + code))).slice(0, 32);
  const carried = !before?.entropy || before.carried;
  const shared = carried || before.shared || keyIsShared.peek();
  holdSeat({
    code,
    token,
    entropy,
    name,
    eager: true,
    rated: before?.rated,
    carried,
    shared,
    resume: before?.resume,
  });
}

export function noteOfSeat(code: string, news: Partial<HeldSeat>): void {
  heldSeats.value = heldSeats.peek().map((held) => (held.code === code ? { ...held, ...news } : held));
}

export function forgetSeat(code: string): void {
  heldSeats.value = heldSeats.peek().filter((held) => held.code !== code);
}
