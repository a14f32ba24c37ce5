/** A session on a real socket that heals itself. */
import { SUBPROTOCOL } from "./limits";
import { Refused } from "./refused";
import { type Frame, RETRYABLE, type Session, toFrame } from "./session";
import type { ServerMessage } from "./types";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 3000;
const RESEND_PAUSE_MS = 700;
const QUIET_MS = 10_000;
const PONG_MS = 8000;
const PONG_AFTER_SLEEP_MS = 3000;
const FINAL = new Set([
  "removed",
  "no_such_room",
  "no_spectators",
  "damaged",
  "game_missing",
  "members_only",
  "banned",
]);

export interface Listener {
  heard(message: ServerMessage): void;
  /** The socket is lost. The next snapshot says that it is back. */
  lost(): void;
  /** The place in the room is gone for good. */
  refused(refusal: Refused): void;
}

export class Connection {
  private socket: WebSocket | undefined;
  private joined = false;
  private failures = 0;
  /** The one thing that happens if the server stays silent: a ping, giving up, or a new try. */
  private timer: ReturnType<typeof setTimeout> | undefined;
  private resend: ReturnType<typeof setTimeout> | undefined;
  private readonly closing = new AbortController();

  constructor(
    private readonly url: string,
    private readonly session: Session,
    private readonly listener: Listener,
  ) {
    const { signal } = this.closing;
    addEventListener("online", () => this.wake(), { signal });
    addEventListener("offline", () => this.wake(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.wake(), { signal });
    this.open();
  }

  /** False if there is no socket just now. */
  send(frame: Frame): boolean {
    if (!this.joined || this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(frame);
    return true;
  }

  /** Says hello again, on a new socket. */
  reopen(): void {
    this.hangUp();
    this.open();
  }

  close(): void {
    this.closing.abort();
    this.hangUp();
  }

  private open(): void {
    const socket = new WebSocket(this.url, SUBPROTOCOL);
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(this.session.hello());
    socket.onmessage = ({ data }) => this.take(new Uint8Array(data));
    socket.onclose = () => this.tryAgain();
    this.unlessHeard(QUIET_MS + PONG_MS, () => this.tryAgain());
  }

  private take(frame: Uint8Array): void {
    const { message, send } = this.session.receive(frame);
    // A room's crowd hears each frame together, and after a fixed wait would ping together too.
    this.unlessHeard(QUIET_MS * (0.6 + 0.4 * Math.random()), () => this.ping(PONG_MS));
    if (message.t === "snapshot") {
      this.joined = true;
      this.failures = 0;
    } else if (message.t === "error" && RETRYABLE.has(message.code)) {
      this.resend ??= setTimeout(() => this.sendUnconfirmed(), RESEND_PAUSE_MS);
    } else if (message.t === "error" && (!this.joined || FINAL.has(message.code))) {
      // A hello that a slow network made late is answered `bad_message`; the next try may be in time.
      if (message.code === "bad_message" && this.session.view) return;
      this.close();
      this.listener.refused(new Refused(message.code, message.message, message.facts));
      return;
    }
    for (const reply of send) this.send(reply);
    this.listener.heard(message);
  }

  private sendUnconfirmed(): void {
    this.resend = undefined;
    for (const frame of this.session.unconfirmed()) this.send(frame);
  }

  private ping(patience: number): void {
    this.send(toFrame({ t: "ping", id: 0 }));
    this.unlessHeard(patience, () => this.tryAgain());
  }

  /** A device that slept may hold a socket that is dead without knowing it. */
  private wake(): void {
    if (this.joined) this.ping(PONG_AFTER_SLEEP_MS);
    else if (!this.socket) this.open();
  }

  private tryAgain(): void {
    this.hangUp();
    this.failures += 1;
    const pause = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** this.failures);
    this.unlessHeard(pause * (0.5 + Math.random() / 2), () => this.open());
    this.listener.lost();
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = undefined;
    this.joined = false;
  }

  private unlessHeard(milliseconds: number, next: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(next, milliseconds);
  }
}
