// A library, because pages on plain HTTP have no `crypto.subtle`.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import type { HeldSeat } from "../device/seats";
import { isMap } from "../protocol/merge-patch";
import type { Replay } from "./file";

export type Remembered = Partial<
  Pick<HeldSeat, "commitment" | "early" | "entropy" | "seat" | "shared" | "winners">
>;

/** True if it holds, false if it does not, and undefined if this device has nothing to check it against. */
export type Findings = Record<"seed" | "commitment" | "entropy", boolean | undefined>;

export function checkDice(
  replay: Pick<Replay, "seed" | "commitment" | "entropy">,
  known: Remembered = {},
): Findings {
  const isHex = /^([0-9a-f]{2})+$/i.test(replay.seed);
  const commitment = replay.commitment.toLowerCase();
  const used = known.seat ? [replay.entropy[known.seat]] : Object.values(replay.entropy);
  const wentIn = known.entropy !== undefined && used.includes(known.entropy);
  // The server takes entropy only in the lobby, and this device reads the commitment before sending its own.
  const inTime = known.early || wentIn || undefined;
  return {
    seed: isHex && bytesToHex(sha256(hexToBytes(replay.seed))) === commitment,
    commitment: known.commitment === undefined ? undefined : known.commitment === commitment && inTime,
    entropy: wentIn || (known.entropy === undefined || known.shared ? undefined : false),
  };
}

/** Whether the file's winners differ from those in its own last step, or from those this device was told. */
export function resultWasChanged(replay: Pick<Replay, "outcome" | "steps">, known: Remembered = {}): boolean {
  const shown = replay.steps
    .flatMap(({ patches = [] }) => patches.map(({ patch }) => patch.outcome))
    .findLast(isMap);
  const claimed = JSON.stringify(replay.outcome.winners);
  return [shown?.winners, known.winners].some((winners) => winners && JSON.stringify(winners) !== claimed);
}
