import { useEffect, useRef } from "preact/hooks";
import { chime } from "../../device/chime";
import { t } from "../../device/settings";
import type { Texts } from "../../protocol/texts";
import type { View } from "../../protocol/types";
import { useTitle } from "../../ui/title";
import type { LiveRoom } from "../live-room";

/** Calls the player back, by the tab's title and a chime: on being asked, a full lobby, and the end. */
export function useAttention(live: LiveRoom, { room, prompt }: View, texts: Texts): void {
  const full = room.seats.every((seat) => seat in room.members);
  const wanted = prompt !== undefined && (room.phase !== "lobby" || full);
  const state = wanted ? `● ${t("web.turn.yours")}` : room.phase === "over" && t("phase.over");
  useTitle(live.online.value ? state : t("web.offline"), texts.say("game.name"));

  const calling = wanted || room.phase === "over";
  const wasCalling = useRef(calling);
  useEffect(() => {
    if (calling && !wasCalling.current) chime();
    wasCalling.current = calling;
  }, [calling]);
}
