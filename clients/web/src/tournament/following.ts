/** Keeping up with an event, and going to one's table. */
import { useEffect, useRef, useState } from "preact/hooks";
import { profileKey } from "../device/identity";
import { go } from "../device/navigation";
import { holdSeat, seatIn } from "../device/seats";
import { ownProfile } from "../profile/keys";
import { roomAddress } from "../protocol/addresses";
import { call } from "../protocol/api";
import { newToken } from "../protocol/codes";
import type { Refused } from "../protocol/refused";
import { RETRYABLE } from "../protocol/session";
import type { TournamentAnswer, TournamentPlace, TournamentView } from "../protocol/types";
import { resumed } from "../room/own-seat";
import { awaitedEvent } from "./awaited";

const POLL_MS = 2000;

export interface Followed {
  view: TournamentView;
  you: TournamentPlace;
  version: number;
  /** Posts to one of the event's routes, and shows the answer at once. May reject with a Refused. */
  send(route: string, body?: object): Promise<void>;
}

/** The seat is kept for her profile, so it opens as on a paired device. */
export function goToTable({ room, seat }: TournamentPlace): void {
  if (!room) return;
  if (!seatIn(room)?.seat) holdSeat({ ...resumed(room), seat: seat ?? undefined, entropy: newToken() });
  go(roomAddress(room));
}

/** Runs `task` now and then every `ms`, for as long as it gives true, and when the tab comes into sight. */
export function usePolling(task: () => Promise<boolean>, ms: number, ...inputs: unknown[]): void {
  useEffect(() => {
    const gone = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const run = async () => {
      const again = await task();
      clearTimeout(timer);
      if (again && !gone.signal.aborted) timer = setTimeout(run, ms);
    };
    void run();
    document.addEventListener("visibilitychange", () => document.hidden || run(), gone);
    return () => {
      gone.abort();
      clearTimeout(timer);
    };
  }, inputs);
}

/** `error` beside `followed` says that the latter may be out of date. Asking stops once `enough` holds. */
export function useFollowing(
  code: string,
  enough?: (view: TournamentView, you: TournamentPlace) => boolean,
): { followed?: Followed; error?: Refused } {
  const [state, setState] = useState<{ followed?: Followed; error?: Refused }>({});
  const latest = useRef<Followed>(undefined);
  const take = ({ version, you, event }: TournamentAnswer) => {
    const view = event ?? latest.current?.view;
    // An answer that was overtaken on its way is older than what is shown.
    if (view && version >= (latest.current?.version ?? 0)) latest.current = { view, you, version, send };
    setState({ followed: latest.current });
  };
  const send = async (route: string, body?: object) => {
    await ownProfile();
    take(await call(`events/${code}/${route}`, { key: profileKey.peek(), ...body }));
  };
  const ask = async () => {
    try {
      take(await call(`events/${code}`, { key: profileKey.peek(), version: latest.current?.version }));
      return !(latest.current && enough?.(latest.current.view, latest.current.you));
    } catch (error) {
      const passing = RETRYABLE.has((error as Refused).code);
      setState({ followed: passing ? latest.current : undefined, error: error as Refused });
      return passing;
    }
  };
  usePolling(ask, POLL_MS, code, profileKey.value);
  return state;
}

/** Takes her to a table when she is given one. One that she has already left does not call her back. */
export function useSummons(you: TournamentPlace | undefined, at?: string): void {
  const known = useRef(false);
  useEffect(() => {
    if (!you) return;
    if (you.room && you.room !== at && (known.current || !seatIn(you.room))) goToTable(you);
    known.current = true;
  }, [you && (you.room ?? "")]);
}

export const isWaiting = ({ phase }: TournamentView, { status }: TournamentPlace) =>
  status === "in" && phase !== "over";

/** Lets her next round find her on the pages that are not the event's own. */
export function useAwaiting(followed: Followed | undefined): void {
  const code =
    followed && isWaiting(followed.view, followed.you) && !followed.view.pace && followed.view.code;
  useEffect(() => {
    if (code !== undefined) awaitedEvent.value = code || undefined;
  }, [code]);
}
