/** What the screens of a room share. */
import { useMemo } from "preact/hooks";
import { go } from "../device/navigation";
import { holdRematchSeat, seatIn } from "../device/seats";
import { commonTexts } from "../device/settings";
import { keepUnsent, placeOf, unsentAt } from "../device/unsent";
import { roomAddress, watchAddress } from "../protocol/addresses";
import { Texts } from "../protocol/texts";
import type { GameFacts, PackFile, RoomView, View } from "../protocol/types";
import type { LiveRoom } from "./live-room";

/** What every part of a room's screen is given. */
export interface InRoom {
  live: LiveRoom;
  view: View;
  texts: Texts;
  game: GameFacts | undefined;
  file: PackFile;
}

/** The game's texts in the player's language, with these members' names for the seats. */
export function useTexts(entries: PackFile["texts"], members: RoomView["members"]): Texts {
  const common = commonTexts.value;
  return useMemo(() => {
    const names = Object.entries(members).map(([seat, { name }]) => [seat, common.name(name)]);
    return new Texts(common.language, entries, Object.fromEntries(names));
  }, [common, entries, members]);
}

/** Goes to the rematch's room, where a player's token holds her seat again. Her chat line goes along. */
export function followRematch(
  { code, place, seat, view, identity: { token } }: LiveRoom,
  next: string,
): void {
  if (token && !seatIn(next)) {
    holdRematchSeat(next, token, seatIn(code), view.peek()?.room.members[seat ?? ""]?.name);
    const { typed, toTeam } = unsentAt(place);
    keepUnsent(placeOf(next, token), { typed, toTeam });
  }
  go(token ? roomAddress(next) : watchAddress(next));
}
