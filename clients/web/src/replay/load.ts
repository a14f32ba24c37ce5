import { t } from "../device/settings";
import type { Replay } from "./file";

/** Reads a replay, first fetching the script that does so. */
export async function loadReplay(text: string): Promise<Replay> {
  const { readReplay } = await import("./file").catch(() => Promise.reject(t("web.not_loaded")));
  return readReplay(text);
}
