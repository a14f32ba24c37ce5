/** The player's games: those of her profile, and seats that only this device holds, such as one from a link. */
import { useEffect, useState } from "preact/hooks";
import { profileKey } from "../device/identity";
import { type HeldSeat, heldSeats, noteOfSeat } from "../device/seats";
import { joins, ownProfile } from "../profile/keys";
import { api } from "../protocol/api";
import type { Refused } from "../protocol/refused";
import { RETRYABLE } from "../protocol/session";
import type { OutcomeView, ProfileMatch } from "../protocol/types";

/** The server reads each of the profile's rooms to answer, so it is asked seldom. */
const REFRESH_MS = 60_000;
const RETRY_MS = 5000;

export interface YourGame
  extends Pick<ProfileMatch, "game" | "phase" | "pace" | "deadline" | "outcome" | "rematch_offered"> {
  code: string;
  seat: string | undefined;
  yourMove: boolean;
  /** The other players, or all of them if it is not known which name is hers. */
  names: string[];
  alone: boolean;
}

export interface Unopened {
  code: string;
  error: Refused;
}

type Entry = YourGame | Unopened;

function fromProfile({ code, names, your_move, ...match }: ProfileMatch): YourGame {
  const others = Object.entries(names).flatMap(([seat, name]) => (seat === match.seat ? [] : [name]));
  return { ...match, code: code ?? "", yourMove: your_move, names: others, alone: others.length === 0 };
}

async function fromDevice({ code, seat }: HeldSeat): Promise<Entry[]> {
  try {
    const { asked, seats, outcome, ...room } = await api.room(code);
    const yourMove = asked?.includes(seat ?? "") ?? false;
    return [{ ...room, seat, yourMove, alone: seats === 1, outcome: outcome as OutcomeView | null }];
  } catch (failure) {
    const error = failure as Refused;
    if (error.code !== "no_such_room") return [{ code, error }];
    noteOfSeat(code, { gone: true });
    return [];
  }
}

function rank(entry: Entry): number {
  if ("error" in entry) return 3;
  return entry.phase === "over" ? 4 : entry.yourMove ? 0 : entry.phase === "playing" ? 1 : 2;
}

const due = (entry: Entry) => ("error" in entry ? undefined : entry.deadline) ?? Number.MAX_VALUE;

async function load(mostOfDevice: number) {
  let error: Refused | undefined;
  const profile = await ownProfile().catch((failure: Refused) => {
    error = failure;
  });
  // Of two seats in one room, the server lists first the one that waits for her.
  const own = (profile?.matches ?? []).filter(
    ({ code }, place, all) => all.findIndex((each) => each.code === code) === place,
  );
  const held = heldSeats
    .peek()
    .filter(({ code, gone, practice }) => !gone && !practice && !own.some((each) => each.code === code))
    .sort((one, other) => Number(one.over ?? 0) - Number(other.over ?? 0));
  const others = await Promise.all(held.slice(0, mostOfDevice).map(fromDevice));
  const entries = [...own.map(fromProfile), ...others.flat()];
  entries.sort((one, other) => rank(one) - rank(other) || due(one) - due(other));
  return { entries, error, more: held.length > mostOfDevice };
}

/** Those that wait for her first, the most urgent at the top. `more` says that some were not asked for. */
export function useYourGames(mostOfDevice: number): Awaited<ReturnType<typeof load>> | undefined {
  const [found, setFound] = useState<Awaited<ReturnType<typeof load>>>();
  useEffect(() => {
    const done = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const refreshInSight = () => document.hidden || refresh();
    const refresh = async () => {
      const latest = await load(mostOfDevice);
      if (done.signal.aborted) return;
      const away = RETRYABLE.has(latest.error?.code ?? "");
      // An outage leaves the list as it was.
      setFound((was) => (away && was ? { ...was, error: latest.error } : latest));
      clearTimeout(timer);
      timer = setTimeout(refreshInSight, away ? RETRY_MS : REFRESH_MS);
    };
    void refresh();
    document.addEventListener("visibilitychange", refreshInSight, { signal: done.signal });
    return () => {
      done.abort();
      clearTimeout(timer);
    };
  }, [mostOfDevice, profileKey.value, joins.value]);
  return found;
}
