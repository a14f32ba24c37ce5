import { useEffect } from "preact/hooks";
import { profileKey } from "../device/identity";
import { noteOfSeat } from "../device/seats";
import type { LiveRoom } from "./live-room";

/** Tells the lobby of a player's new profile key. */
export function useIntroduction(live: LiveRoom): void {
  const key = profileKey.value;
  useEffect(() => {
    if (!live.seat || !live.identity.profile || live.identity.profile === key) return;
    live.changeProfile(key);
    noteOfSeat(live.code, { profile: key });
  }, [key]);
}
