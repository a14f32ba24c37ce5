import { useEffect, useRef } from "preact/hooks";
import { logFilter } from "../board/log-filter";
import { t } from "../device/settings";
import { upgrade, useReloadHold } from "../device/upgrade";
import type { View } from "../protocol/types";
import { toast } from "../ui/Toasts";
import type { LiveRoom } from "./live-room";

/** Keeps an upgrade from reloading the page while that would cost the player something. */
export function useRoomReloadHold(live: LiveRoom, { room }: View): void {
  const touchedAt = useRef(-Infinity);
  useEffect(() => {
    const done = new AbortController();
    const note = ({ target, timeStamp }: Event) => {
      if (target instanceof Element && target.closest(".play")) touchedAt.current = timeStamp;
    };
    for (const type of ["pointerdown", "keydown"])
      addEventListener(type, note, { capture: true, signal: done.signal });
    return () => done.abort();
  }, []);
  useReloadHold(() => {
    const playing = live.seat !== undefined && room.phase === "playing";
    // Only a board knows what a press on it meant, so any since the last answer may have begun a move.
    const midMove = playing && touchedAt.current > live.actedAt;
    const timed = playing && room.clocks?.[live.seat ?? ""]?.running === true;
    // A board that filters the log is hiding secrets from someone at this screen, and would show them again.
    return midMove || timed || logFilter.value !== undefined || !live.isSettled;
  });

  // In a match the notice stands with the seats, where it moves no square but may be out of sight.
  const state = upgrade.value;
  useEffect(() => {
    if (state && room.phase !== "lobby") toast(t("web.upgrade", { variant: state }));
  }, [state]);
}
