/** Which seat of a room this device opens, and with what. */
import { profileKey } from "../device/identity";
import { type HeldSeat, holdSeat } from "../device/seats";
import { ownProfile } from "../profile/keys";
import { newToken } from "../protocol/codes";
import type { Refused } from "../protocol/refused";
import { RETRYABLE } from "../protocol/session";
import type { RoomFacts } from "../protocol/types";

/** A profile that cannot be read keeps nobody out of a room. An outage is passed on, to be tried again. */
export async function profileHasSeat(code: string): Promise<boolean> {
  const profile = await ownProfile().catch((error: Refused) => {
    if (RETRYABLE.has(error.code)) throw error;
  });
  return profile?.matches?.some((match) => match.code === code) ?? false;
}

/** The profile's seat, under a token of this device's own. What is known of the dice stays. */
export const resumed = (code: string, known?: HeldSeat): HeldSeat => ({
  ...known,
  code,
  token: newToken(),
  profile: profileKey.peek(),
  resume: true,
  shared: true,
});

/** Keeps the seat on this device, with what the room shows before the first hello. */
export function settleIn(seat: HeldSeat, { commitment, phase }: RoomFacts): HeldSeat {
  const early = seat.commitment ? seat.early : phase === "lobby";
  // A seat from a link stays with the profile that sat down. A token keeps the key that it came with:
  // under a newer key it would let in again whoever else has that token.
  const sitting = seat.entropy && !seat.carried && !seat.seat;
  const profile = seat.profile ?? (sitting || seat.resume ? profileKey.peek() : undefined);
  // A match that began before this device first came, with a bot in her seat, has none of its entropy.
  const entropy = seat.commitment || early ? seat.entropy : undefined;
  const held = { commitment, ...seat, early, entropy, profile, gone: false };
  holdSeat(held);
  return held;
}
