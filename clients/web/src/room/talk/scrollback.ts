/** What has been said and done in a room, as far back as the reader has asked, and where she left off. */
import { signal } from "@preact/signals";
import type { ClientMessage, GameEvent, ServerMessage, Snapshot, View } from "../../protocol/types";
import { extended, type Line, numbered, type Stretch, withPage } from "./log-lines";

export type Part = "log" | "chat";

const PARTS = ["log", "chat"] as const;
/** A snapshot with fewer chat lines than this has all that were ever said. */
const CHAT_IN_SNAPSHOT = 50;
/** After an absence, pages are fetched unasked until the mark is reached or this many lines have come. */
const MOST_CAUGHT_UP = 500;

const linesOf = (part: Part, lines: readonly Line[]) =>
  lines.filter(({ event }) => (event.kind === "chat") === (part === "chat"));

const hasErasedSeat = ({ view }: Snapshot) =>
  Object.entries((view as unknown as View).room.members).some(
    ([seat, { name }]) => name === seat.toUpperCase(),
  );

export class Scrollback {
  readonly log = signal<Stretch>({ lines: [] });
  readonly chat = signal<Stretch>({ lines: [] });
  /** The number of the last event before the reader's latest absence. */
  readonly mark = signal<number>();
  /** The number of the last event of that absence. */
  missedUntil = 0;
  /** Chat lines with higher numbers have not been shown. */
  readonly chatRead = signal(Infinity);
  private newest: number | undefined;
  private seat: string | undefined;
  /** The next snapshot is the first on its socket. */
  private welcomed = false;
  /** The `before` of each page that is on its way. */
  private asked: Partial<Record<Part, number>> = {};

  /** `seen` is the number of the last event that came while the page was in sight, on an earlier visit. */
  constructor(
    private readonly send: (message: ClientMessage) => boolean,
    public seen: number | undefined,
  ) {}

  askEarlier(part: Part): void {
    const { before } = this[part].value;
    if (before === undefined || this.asked[part] !== undefined) return;
    if (this.send({ t: "earlier", before, chat: part === "chat" })) this.asked[part] = before;
  }

  heard(message: ServerMessage, inSight: boolean): void {
    if (message.t === "welcome") {
      // Each seat's events have numbers of their own.
      if (this.newest !== undefined && this.seat !== message.seat) this.newest = this.seen = undefined;
      this.seat = message.seat ?? undefined;
      this.asked = {};
      this.welcomed = true;
    } else if (message.t === "snapshot") {
      this.takeSnapshot(message);
      if (inSight) this.cameBack();
    } else if (message.t === "patch") {
      this.add(numbered(message.events as GameEvent[], (this.newest ?? 0) + 1));
      if (inSight) this.seen = this.newest;
    } else if (message.t === "earlier") {
      const part = message.chat ? "chat" : "log";
      const stretch = this[part].value;
      if (this.asked[part] === stretch.before) this[part].value = withPage(stretch, message);
      delete this.asked[part];
      this.catchUp(part);
    } else if (message.t === "error") this.asked = {};
  }

  /** Marks where the reader left off, if anything has happened since. */
  cameBack(): void {
    if (this.newest === undefined) return;
    if (this.seen !== undefined && this.seen < this.newest) {
      this.mark.value = this.seen;
      this.missedUntil = this.newest;
      for (const part of PARTS) this.catchUp(part);
    }
    this.seen = this.newest;
  }

  /** The mark, if the lines that are held of these parts reach back to it. */
  markIn(...parts: Part[]): number | undefined {
    return parts.some((part) => this.endsShortOfMark(part)) ? undefined : this.mark.value;
  }

  private endsShortOfMark(part: Part): boolean {
    return (this[part].value.before ?? 0) - 1 > (this.mark.value ?? Infinity);
  }

  private catchUp(part: Part): void {
    if (this.endsShortOfMark(part) && (this[part].value.paged ?? 0) < MOST_CAUGHT_UP) this.askEarlier(part);
  }

  private takeSnapshot(snapshot: Snapshot): void {
    const last = snapshot.heard ?? snapshot.events.length;
    const first = last - snapshot.events.length + 1;
    const lines = numbered(snapshot.events as GameEvent[], first);
    if (this.newest === undefined) {
      this.mark.value = undefined;
      this.chatRead.value = this.seen ?? last;
    }
    // The operator may have erased someone, whose name and words must then leave the lines that are held.
    const rewritten = !this.welcomed || hasErasedSeat(snapshot);
    this.welcomed = false;
    if (rewritten || this.newest === undefined || this.newest < first - 1 || this.newest > last) {
      const older = (snapshot.chat ?? []) as GameEvent[];
      const before = first > 1 ? first : undefined;
      // Only a page has the numbers that tell which of the older lines came after the reader left.
      const needsNumbers = older.length > 0 && (this.seen ?? last) < first - 1;
      const whole = older.length + linesOf("chat", lines).length < CHAT_IN_SNAPSHOT && !needsNumbers;
      this.log.value = { lines: [], before };
      this.chat.value = { lines: numbered(older, -older.length), before: whole ? undefined : before };
    }
    this.add(lines);
    this.newest = last;
  }

  private add(lines: readonly Line[]): void {
    for (const part of PARTS) this[part].value = extended(this[part].value, linesOf(part, lines));
    this.newest = lines.at(-1)?.id ?? this.newest;
  }
}
