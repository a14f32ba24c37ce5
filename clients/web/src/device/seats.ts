/** The seats that this device holds, and what it needs to check their dice afterwards. */
import { newToken } from "../protocol/codes";
import { stored } from "./storage";

export interface HeldSeat {
  code: string;
  token: string;
  /** Absent for a seat carried here: the device that first sat down gave the entropy. */
  entropy?: string;
  /** As first shown, before this device sent its entropy. */
  commitment?: string;
  seat?: string;
  /** Say ready without being asked, once: nobody is waited for. */
  eager?: boolean;
  over?: boolean;
  /** The server has dropped the room. The rest is kept for a replay opened from disk. */
  gone?: boolean;
}

const MOST_KEPT = 200;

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
  holdSeat({ code, token: newToken(), entropy: newToken(), ...known });
}

export function noteOfSeat(code: string, news: Partial<HeldSeat>): void {
  heldSeats.value = heldSeats.peek().map((held) => (held.code === code ? { ...held, ...news } : held));
}

export function forgetSeat(code: string): void {
  heldSeats.value = heldSeats.peek().filter((held) => held.code !== code);
}
