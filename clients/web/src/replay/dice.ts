// A library, because pages on plain HTTP have no `crypto.subtle`.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import type { Replay } from "./file";

export interface Remembered {
  commitment?: string;
  entropy?: string;
  seat?: string;
}

/** True if it holds, false if it does not, and undefined if this device has nothing to check it against. */
export type Findings = Record<"seed" | "commitment" | "entropy", boolean | undefined>;

export function checkDice(
  replay: Pick<Replay, "seed" | "commitment" | "entropy">,
  known: Remembered = {},
): Findings {
  const isHex = /^([0-9a-f]{2})+$/i.test(replay.seed);
  const used = known.seat ? [replay.entropy[known.seat]] : Object.values(replay.entropy);
  return {
    seed: isHex && bytesToHex(sha256(hexToBytes(replay.seed))) === replay.commitment.toLowerCase(),
    commitment:
      known.commitment === undefined ? undefined : known.commitment === replay.commitment.toLowerCase(),
    entropy: known.entropy === undefined ? undefined : used.includes(known.entropy),
  };
}
