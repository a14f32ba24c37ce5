/** A client's side of the protocol, with no I/O: the twin of `fusefuda_protocol.session`. */
import { decode, encode } from "@msgpack/msgpack";
import { newToken } from "./codes";
import { applyPatch } from "./merge-patch";
import type {
  Act,
  Action,
  Chat,
  ClientMessage,
  Hello,
  PromptView,
  ServerMessage,
  Snapshot,
  View,
} from "./types";

export type Frame = Uint8Array<ArrayBuffer>;
export type Identity = Omit<Hello, "t">;

/** The schema leaves a snapshot's view open, but the server always sends a whole one. */
type Received = Exclude<ServerMessage, Snapshot> | (Snapshot & { view: View });

/** The error codes after which the same message is worth sending again. */
export const RETRYABLE = new Set(["unavailable", "rate_limited"]);

export const toFrame = (message: ClientMessage) => encode(message, { ignoreUndefined: true }) as Frame;

/**
 * One person's place in one room, across any number of sockets. Send `hello()` on each new socket, and
 * pass every frame to `receive`. What the server has not confirmed is sent again, and counts once.
 */
export class Session {
  seat: string | undefined;
  view: View | undefined;
  /** The act that has had neither its ack nor a final error. */
  pending: Act | undefined;
  private readonly unheardChats = new Map<unknown, Chat>();
  private rejoining = false;

  constructor(private readonly identity: Identity) {}

  /** The question to answer now: none while nothing is asked or an answer is on its way. */
  get prompt(): PromptView | undefined {
    return this.pending ? undefined : this.view?.prompt;
  }

  hello(): Frame {
    this.rejoining = true;
    return toFrame({ t: "hello", ...this.identity });
  }

  act(action: Action): Frame {
    if (!this.prompt) throw new Error("Nothing is asked, or the last answer is not yet acknowledged.");
    this.pending = { t: "act", prompt: this.prompt.id, action };
    return toFrame(this.pending);
  }

  chat(text: string, to?: Chat["to"], id = newToken().slice(0, 12)): Frame {
    const chat: Chat = { t: "chat", text, id, to };
    this.unheardChats.set(id, chat);
    return toFrame(chat);
  }

  /** What was said here and is not yet confirmed. */
  get unheard(): (Act | Chat)[] {
    return [...(this.pending ? [this.pending] : []), ...this.unheardChats.values()];
  }

  /** Takes over what an earlier page left unheard. It is sent after the next hello. */
  resume(unheard: readonly (Act | Chat)[]): void {
    for (const message of unheard) {
      if (message.t === "act") this.pending = message;
      else this.unheardChats.set(message.id, message);
    }
  }

  /** The frames to send again, a moment after an `unavailable` or a `rate_limited`. */
  unconfirmed(): Frame[] {
    return this.unheard.map(toFrame);
  }

  /** Takes in one frame, and gives its message with the frames to send because of it. */
  receive(frame: Uint8Array): { message: ServerMessage; send: Frame[] } {
    const message = decode(frame) as Received;
    if (message.t === "patch" || message.t === "snapshot") {
      for (const event of message.events) if (event.kind === "chat") this.unheardChats.delete(event.id);
    }
    if (message.t === "patch") {
      this.view &&= applyPatch(this.view, message.patch);
      if (message.ack === this.pending?.prompt) this.pending = undefined;
    } else if (message.t === "snapshot") {
      this.view = message.view;
      if (this.rejoining) {
        this.rejoining = false;
        return { message, send: this.unconfirmed() };
      }
    } else if (message.t === "welcome") {
      this.seat = message.seat ?? undefined;
    } else if (message.t === "error" && !RETRYABLE.has(message.code)) {
      if (message.prompt === this.pending?.prompt) this.pending = undefined;
      this.unheardChats.delete(message.id);
    }
    return { message, send: [] };
  }
}
