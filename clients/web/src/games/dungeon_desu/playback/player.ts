/** Plays beats one after another, faster when many wait. It knows nothing of the page. */
import { signal } from "#tools";
import type { Beat, Effect, Notice, Trail } from "./beats";

/** A backlog is played within about this long, unless that would be over three times the usual speed. */
const BACKLOG_MS = 7000;
const FASTEST = 1 / 3;
const EFFECT_MS = 1300;

const MOST_NOTICES = 2;

export type Keyed<Thing> = Thing & { key: number };

export class Player {
  /** Absent when the board has caught up with the view. */
  readonly beat = signal<Beat | undefined>(undefined);
  readonly effects = signal<Keyed<Effect>[]>([]);
  readonly notices = signal<Keyed<Notice>[]>([]);
  /** The paths of the side that moved last. */
  readonly trails = signal<Trail[]>([]);
  private queue: Beat[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private keys = 0;

  play(beats: readonly Beat[]): void {
    this.queue.push(...beats);
    if (!this.beat.peek()) this.advance();
  }

  /** With no motion: the numbers, trails and last notices appear together, on the final position. */
  showAtOnce(beats: readonly Beat[]): void {
    for (const beat of beats)
      this.leaveTraces({ ...beat, effects: beat.effects?.filter(({ text }) => text) });
  }

  skip(): void {
    clearTimeout(this.timer);
    for (const { trail } of this.queue.splice(0)) if (trail) this.addTrail(trail);
    this.beat.value = undefined;
  }

  reset(): void {
    this.skip();
    this.effects.value = [];
    this.notices.value = [];
    this.trails.value = [];
  }

  private advance(): void {
    const waiting = this.queue.reduce((sum, { ms }) => sum + ms, 0);
    const beat = this.queue.shift();
    this.beat.value = beat;
    if (!beat) return;
    this.leaveTraces(beat);
    const pace = waiting > BACKLOG_MS ? Math.max(FASTEST, BACKLOG_MS / waiting) : 1;
    this.timer = setTimeout(() => this.advance(), beat.ms * pace);
  }

  private leaveTraces({ effects = [], notice, trail }: Beat): void {
    const key = () => ++this.keys;
    if (trail) this.addTrail(trail);
    const fresh = effects.filter(({ at }) => at).map((effect) => ({ ...effect, key: key() }));
    if (fresh.length) {
      this.effects.value = [...this.effects.peek(), ...fresh];
      setTimeout(() => {
        this.effects.value = this.effects.peek().filter((each) => !fresh.includes(each));
      }, EFFECT_MS);
    }
    if (notice) this.notices.value = [...this.notices.peek(), { ...notice, key: key() }].slice(-MOST_NOTICES);
  }

  private addTrail(trail: Trail): void {
    this.trails.value = [...this.trails.peek().filter(({ side }) => side === trail.side), trail];
  }
}
