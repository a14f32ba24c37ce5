import { useEffect, useRef } from "preact/hooks";
import { joins } from "../../profile/keys";
import type { LiveRoom } from "../live-room";

/** The lobby learns a player's unlocks from her hello, so she says it again when a join brings more. */
export function useIntroduction(live: LiveRoom): void {
  const atFirst = useRef(joins.peek());
  useEffect(() => {
    if (live.seat && joins.value !== atFirst.current) live.sayHelloAgain();
  }, [joins.value]);
}
