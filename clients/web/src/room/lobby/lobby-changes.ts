/** A player's own changes in the lobby, which must reach the server before she says ready. */
import type { ClientMessage, Configure, ServerMessage } from "../../protocol/types";

/** A field is sent when it loses the focus, so its refusal can arrive within the press on Ready. */
const ONE_PRESS_MS = 700;

export class LobbyChanges {
  private lastPing = 0;
  private configuring: Promise<void> | undefined;
  private endConfiguring: (() => void) | undefined;
  private refusedAt = -Infinity;

  constructor(private readonly send: (message: ClientMessage) => boolean) {}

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
    const pressedAt = performance.now();
    await this.configuring;
    return pressedAt - this.refusedAt > ONE_PRESS_MS;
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

  private stopWaiting(): void {
    this.endConfiguring?.();
    this.configuring = undefined;
  }
}
