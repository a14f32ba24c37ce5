/** A player's own changes in the lobby, which must reach the server before she says ready. */
import { socketAddress } from "../protocol/addresses";
import { Connection } from "../protocol/connection";
import { type Identity, Session } from "../protocol/session";
import type { ClientMessage, Configure, ServerMessage } from "../protocol/types";

/** A field is sent when it loses the focus, so its refusal can arrive within the press on Ready. */
const ONE_PRESS_MS = 700;

export class LobbyChanges {
  private greeting: Promise<void> | undefined;
  private endGreeting: (() => void) | undefined;
  private lastPing = 0;
  private configuring: Promise<void> | undefined;
  private endConfiguring: (() => void) | undefined;
  private refusedAt = -Infinity;

  constructor(
    private readonly code: string,
    private readonly identity: Identity,
    private readonly send: (message: ClientMessage) => boolean,
  ) {}

  /** A name or a profile key is given by a hello, so a second socket says one, and the first stays. */
  reintroduce(news: Partial<Identity>): void {
    Object.assign(this.identity, news);
    this.endGreeting?.();
    this.greeting = new Promise((resolve) => {
      const done = () => {
        messenger.close();
        resolve();
      };
      const heard = (message: ServerMessage) => message.t === "snapshot" && done();
      const listener = { heard, lost: done, refused: done };
      const messenger = new Connection(socketAddress(this.code), new Session(this.identity), listener);
      this.endGreeting = done;
    });
  }

  /** The server answers a socket's messages in order, so a pong says that it has dealt with the change. */
  configure(change: Omit<Configure, "t">): void {
    const sent = this.send({ t: "configure", ...change });
    this.refusedAt = sent ? -Infinity : performance.now();
    if (!sent) return;
    this.configuring ??= new Promise((resolve) => {
      this.endConfiguring = resolve;
    });
    this.lastPing += 1;
    this.send({ t: "ping", id: this.lastPing });
  }

  /** Waits for every change on its way, and says whether the last was taken. */
  async taken(): Promise<boolean> {
    await Promise.all([this.greeting, this.configuring]);
    return performance.now() - this.refusedAt > ONE_PRESS_MS;
  }

  heard(message: ServerMessage): void {
    if (message.t === "error" && this.configuring) this.refusedAt = performance.now();
    if (message.t === "pong" && message.id === this.lastPing) this.stopWaiting();
  }

  /** Nobody knows whether a change got through before the socket was lost. */
  lost(): void {
    if (this.configuring) this.refusedAt = performance.now();
    this.stopWaiting();
  }

  close(): void {
    this.endGreeting?.();
  }

  private stopWaiting(): void {
    this.endConfiguring?.();
    this.configuring = undefined;
  }
}
