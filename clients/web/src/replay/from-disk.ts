import { signal } from "@preact/signals";
import { openTextFile } from "../device/files";
import { go } from "../device/navigation";
import { replayAddress } from "../protocol/addresses";
import { MAX_REPLAY_BYTES } from "../protocol/limits";
import { complain } from "../ui/loading";
import type { Replay } from "./file";
import { loadReplay } from "./load";

/** A file from disk is read here. Only its pack is sent to the server. */
export const fromDisk = signal<Replay>();

export async function openReplayFile(): Promise<void> {
  try {
    const text = await openTextFile(MAX_REPLAY_BYTES);
    if (text === undefined) return;
    fromDisk.value = await loadReplay(text);
    go(replayAddress(""));
  } catch (error) {
    complain(error);
  }
}
