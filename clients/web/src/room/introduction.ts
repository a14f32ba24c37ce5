import { useEffect, useRef } from "preact/hooks";
import { nameAtTable, playerName, profileKey } from "../device/identity";
import { noteOfSeat } from "../device/seats";
import type { LiveRoom } from "./live-room";

const TYPING_PAUSE_MS = 700;

/** Tells the lobby of a new name or profile key. The function that it gives sends a half-typed name at once. */
export function useIntroduction(live: LiveRoom): () => void {
  const [typed, key] = [playerName.value, profileKey.value];
  const sent = useRef(typed);
  const sendName = () => {
    if (playerName.peek() === sent.current || !live.seat || live.leaving) return;
    sent.current = playerName.peek();
    live.lobby.reintroduce({ name: nameAtTable() });
  };
  useEffect(() => {
    const timer = setTimeout(sendName, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  useEffect(() => {
    if (!live.identity.profile || live.identity.profile === key) return;
    live.lobby.reintroduce({ profile: key });
    noteOfSeat(live.code, { profile: key });
  }, [key]);
  return sendName;
}
