import { useRef } from "preact/hooks";
import { go } from "../device/navigation";
import { holdNewSeat, seatIn } from "../device/seats";
import { roomAddress } from "../protocol/addresses";
import { api } from "../protocol/api";
import type { GameFacts, NewRoom } from "../protocol/types";
import { optionsOf } from "../room/lobby/options";
import { complain } from "../ui/loading";

/** Goes to the seat that this device holds in the room, or else to a free one. */
export function sitDown(code: string): void {
  if (!seatIn(code)) holdNewSeat(code);
  go(roomAddress(code));
}

/** Makes the room and sits down in it. */
export async function startRoom(room: NewRoom): Promise<void> {
  sitDown(await api.createRoom(room));
}

/** `startRoom` for a button: a second press meanwhile does nothing, and a refusal is shown. */
export function useStartRoom(): (room: NewRoom) => Promise<void> {
  const starting = useRef(false);
  return async (room) => {
    if (starting.current) return;
    starting.current = true;
    await startRoom(room).catch(complain);
    starting.current = false;
  };
}

/** How many a game seats unless told, and when there is to be company. `company` is 0 for a solo-only game. */
export function tableSizes(game: GameFacts): { usual: number; company: number } {
  const players = optionsOf(game).find(({ field }) => field === "players");
  const usual = Number(players?.initial ?? players?.least ?? 2);
  return { usual, company: (players?.most ?? players?.values?.at(-1)) === 1 ? 0 : Math.max(usual, 2) };
}
