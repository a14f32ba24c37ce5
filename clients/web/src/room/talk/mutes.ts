/** Whose chat and pointing this device leaves out, in one room. */
import { keptByRoom } from "../../device/storage";
import type { GameEvent, RoomView } from "../../protocol/types";

/** A spectator has no seat, and is known by her name alone. */
export interface Person {
  seat?: string | undefined;
  name: string;
}

const DEPARTURES = ["left", "removed", "seat_freed", "no_show"];
const muted = keptByRoom<readonly Person[]>("muted");

const isSame = (one: Person, other: Person) =>
  one.name === other.name || (one.seat !== undefined && one.seat === other.seat);

export class Mutes {
  constructor(private readonly code: string) {}

  get people(): readonly Person[] {
    return muted.get(this.code) ?? [];
  }

  has(person: Person): boolean {
    return this.people.some((each) => isSame(each, person));
  }

  toggle(person: Person): void {
    const others = this.people.filter((each) => !isSame(each, person));
    muted.set(this.code, this.has(person) ? others : [...others, person]);
  }

  hides(event: GameEvent): boolean {
    return (event.kind === "chat" || event.kind === "point") && this.has(event as GameEvent & Person);
  }

  /** A mute stays with its person when she changes her name or, in the lobby, her seat. */
  follow({ members, phase }: RoomView, events: readonly GameEvent[]): void {
    if (this.people.length === 0) return;
    const now = this.people.map(({ seat, name }) => {
      const byName = Object.keys(members).find((each) => members[each]?.name === name);
      if (byName && (phase === "lobby" || !seat)) return { seat: byName, name };
      const gaveUpSeat = events.some((event) => DEPARTURES.includes(event.kind) && event.name === name);
      const member = seat && (byName || !gaveUpSeat) && members[seat];
      return member ? { seat, name: member.name } : { name };
    });
    muted.set(this.code, now);
  }
}
