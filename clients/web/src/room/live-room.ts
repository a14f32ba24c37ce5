/** A room as the screens see it: the session's state as signals, and what a player can send. */

import { batch, signal } from "@preact/signals";
import { Feed } from "../board/feed";
import { download, openTextFile } from "../device/files";
import { profileKey } from "../device/identity";
import { commonTexts, t } from "../device/settings";
import { keptByRoom } from "../device/storage";
import { isTalking, keepUnsent, placeOf, unsentAt } from "../device/unsent";
import { lookForUpgrade } from "../device/upgrade";
import { socketAddress } from "../protocol/addresses";
import { choicesOf, type EndsOf, riskyChoice } from "../protocol/choices";
import { Connection, type Listener } from "../protocol/connection";
import { clipped, MAX_CHAT, MAX_DRAFT_BYTES } from "../protocol/limits";
import type { Refused } from "../protocol/refused";
import { type Identity, Session, toFrame } from "../protocol/session";
import type { Texts } from "../protocol/texts";
import type {
  Action,
  Audience,
  ChoiceView,
  ClientMessage,
  GameEvent,
  Hint,
  Patch,
  Recap,
  ServerMessage,
  Snapshot,
  View,
} from "../protocol/types";
import { complain } from "../ui/loading";
import { serverNotice } from "../ui/ServerNotice";
import { toast } from "../ui/Toasts";
import { LobbyChanges } from "./lobby/lobby-changes";
import { OwnName } from "./own-name";
import { Mutes } from "./talk/mutes";
import { Scrollback } from "./talk/scrollback";

/** A clock showed `left` milliseconds when `performance.now()` was `at`. */
export interface ClockReading {
  left: number;
  at: number;
}

export const DOUBLE_CLICK_MS = 350;

const leftOff = keptByRoom<number>("left-off");

export class LiveRoom implements Listener {
  readonly view = signal<View>();
  readonly online = signal(false);
  /** Sockets lost since the last one that worked. */
  readonly failures = signal(0);
  readonly busy = signal(false);
  readonly refusal = signal<Refused>();
  readonly audience = signal<Omit<Audience, "t">>({ count: 0, names: [] });
  readonly hint = signal<Hint>();
  /** The recap that is being watched. */
  readonly recap = signal<Recap>();
  /** The player has neither answered nor asked for a recap since she opened the page. */
  readonly returning = signal(true);
  /** An answer that is held back until the player says that she means it. */
  readonly risk = signal<{ action: Action; choice: ChoiceView }>();
  readonly clocks = signal<Record<string, ClockReading>>({});
  /** Counts refused messages, so that a form can go back to what the server holds. */
  readonly errors = signal(0);
  readonly feed = new Feed();
  /** When the player last answered, by `performance.now()`. */
  actedAt = -Infinity;
  leaving = false;
  /** The last page left a chat line of this match unsent. It may be confirmed before the table is drawn. */
  leftTalking: boolean;
  /** The game's texts, once they have come. Some refusals are worded there. */
  texts: Texts | undefined;
  /** Names this room and seat among what the device keeps unsent. */
  readonly place: string;
  readonly lobby: LobbyChanges;
  readonly name: OwnName;
  readonly scrollback: Scrollback;
  readonly mutes: Mutes;
  private tookBackAt = -Infinity;
  private keptUnheard: string;
  private readonly session: Session;
  private readonly connection: Connection;

  constructor(
    readonly code: string,
    readonly identity: Identity,
  ) {
    this.place = placeOf(code, identity.token);
    this.leftTalking = isTalking(this.place);
    this.lobby = new LobbyChanges((message) => this.send(message));
    const sendIfOnline = (message: ClientMessage) => this.connection.send(toFrame(message));
    this.name = new OwnName(identity, sendIfOnline);
    this.scrollback = new Scrollback(sendIfOnline, leftOff.get(this.place));
    this.mutes = new Mutes(code);
    document.addEventListener("visibilitychange", this.lookedBack);
    // A removed person is known by her profile key, so a spectator gives hers too.
    if (!identity.token) identity.profile ??= profileKey.peek();
    identity.audience = true;
    identity.ratings = true;
    // Not a copy: each later hello must carry the name as it then stands.
    this.session = new Session(identity);
    this.session.resume(unsentAt(this.place).messages ?? []);
    this.keptUnheard = JSON.stringify(this.session.unheard);
    this.connection = new Connection(socketAddress(code), this.session, this);
  }

  get seat(): string | undefined {
    return this.session.seat;
  }

  /** The server is there, and has confirmed all that the player sent. */
  get isSettled(): boolean {
    return this.online.value && this.session.unheard.length === 0 && !this.name.unconfirmed.value;
  }

  sayHelloAgain(): void {
    this.connection.reopen();
  }

  /** Answers the prompt that the player was shown, if it still stands. Offline, the answer waits. */
  act(prompt: number | undefined, action: Action, endsOf?: EndsOf): void {
    const asked = this.session.prompt;
    if (!asked || asked.id !== prompt) return;
    this.actedAt = performance.now();
    const choice = riskyChoice(asked, action, endsOf);
    if (choice) this.risk.value = { action, choice };
    else this.answer(action);
  }

  settleRisk(taken: boolean): void {
    const risk = this.risk.value;
    this.risk.value = undefined;
    this.actedAt = performance.now();
    if (taken && risk) this.answer(risk.action);
  }

  private answer(action: Action): void {
    this.connection.send(this.session.act(action));
    this.busy.value = true;
    this.returning.value = false;
    this.keepUnheard();
  }

  /**
   * One for a double tap too, which not every touch screen reports as a double click. A busy phone may
   * get to the second tap late, so it counts from when the finger fell.
   */
  takeBack(prompt: number, pressedAt: number): void {
    if (pressedAt - this.tookBackAt < DOUBLE_CLICK_MS) return;
    this.tookBackAt = this.actedAt = performance.now();
    this.send({ t: "takeback", prompt });
  }

  /** Says ready once the server has the player's own changes, unless it refused one. */
  async ready(): Promise<void> {
    const shown = this.session.prompt?.id;
    if (!(await this.lobby.taken())) return;
    const { prompt, view } = this.session;
    const [ready] = choicesOf(prompt, { kind: "ready" });
    // Only the host changes the options. Anyone else agrees to those that she was shown.
    if (ready) this.act(view?.room.host === this.seat ? prompt?.id : shown, ready.do);
  }

  chat(text: string, team: boolean): void {
    this.connection.send(this.session.chat(clipped(text, MAX_CHAT), team ? "team" : undefined));
    this.keepUnheard();
  }

  send(message: ClientMessage): boolean {
    const sent = this.connection.send(toFrame(message));
    if (!sent) toast(t("web.offline.not_sent"));
    return sent;
  }

  askRecap(): void {
    this.send({ t: "recap" });
  }

  closeRecap(): void {
    this.recap.value = undefined;
  }

  loadDraft(): void {
    openTextFile(MAX_DRAFT_BYTES).then((text) => {
      if (text === undefined) return;
      // Bytes that are not UTF-8 grow when decoded, and a frame past the limit would close the socket.
      if (new Blob([text]).size > MAX_DRAFT_BYTES) toast(t("error.not_text"));
      else this.send({ t: "load_draft", text });
    }, complain);
  }

  leave(): void {
    this.leaving = true;
    this.send({ t: "leave" });
  }

  close(): void {
    this.connection.close();
    document.removeEventListener("visibilitychange", this.lookedBack);
  }

  lost(): void {
    this.online.value = false;
    this.failures.value += 1;
    this.lobby.lost();
  }

  refused(refusal: Refused): void {
    this.refusal.value = refusal;
  }

  heard(message: ServerMessage): void {
    this.lobby.heard(message);
    batch(() => {
      this.busy.value = this.session.pending !== undefined;
      this.keepUnheard();
      this.name.heard(message, this.session.view);
      this.scrollback.heard(message, !document.hidden);
      this.keepPlace();
      if (message.t === "snapshot" || message.t === "patch") this.changed(message);
      else if (message.t === "audience") this.audience.value = message;
      else if (message.t === "banner") serverNotice.value = message.text;
      else if (message.t === "welcome") serverNotice.value = "";
      else if (message.t === "hint") this.hint.value = message;
      else if (message.t === "recap") this.recapCame(message);
      else if (message.t === "draft")
        download(`${this.view.value?.room.game}-${this.code}-setup.json`, message.text);
      else if (message.t === "error") {
        this.errors.value += 1;
        toast((this.texts ?? commonTexts.value).error(message.code, message.message, message.facts));
      }
    });
  }

  private recapCame(recap: Recap): void {
    this.returning.value = false;
    // The second answer to a double click must not replace the first under the viewer.
    if (recap.steps.length > 0) this.recap.value ??= recap;
    else toast(t("web.recap.nothing"));
  }

  private readonly lookedBack = () => {
    if (document.hidden) return;
    this.scrollback.cameBack();
    this.keepPlace();
  };

  private keepPlace(): void {
    const { seen } = this.scrollback;
    if (seen !== undefined && !document.hidden) leftOff.set(this.place, seen);
  }

  /** Writes only on a change here, so that an idle second tab does not wipe what the first has kept. */
  private keepUnheard(): void {
    const messages = this.session.unheard;
    const text = JSON.stringify(messages);
    if (text !== this.keptUnheard) keepUnsent(this.place, { messages });
    this.keptUnheard = text;
  }

  private changed(message: Snapshot | Patch): void {
    const [before, after] = [this.view.value, this.session.view];
    const events = message.events as GameEvent[];
    const jumped = message.t === "snapshot";
    // An upgrade always drops the sockets.
    if (this.failures.value > 0) lookForUpgrade();
    this.online.value = true;
    this.failures.value = 0;
    this.view.value = after;
    if (after?.room.phase === "lobby") this.leftTalking = false;
    if (after) this.mutes.follow(after.room, events);
    if (after?.prompt !== before?.prompt) this.hint.value = undefined;
    if (after?.prompt?.id !== before?.prompt?.id) this.risk.value = undefined;
    for (const [seat, { left, running, timeouts }] of Object.entries(after?.room.clocks ?? {})) {
      const was = before?.room.clocks?.[seat];
      // Each timeout leaves the same time, so `left` alone would miss a second one.
      if (!jumped && was?.left === left && was.running === running && was.timeouts === timeouts) continue;
      const reading = { left: (jumped ? message.clocks?.[seat] : undefined) ?? left, at: performance.now() };
      this.clocks.value = { ...this.clocks.value, [seat]: reading };
    }
    const told = jumped ? [] : events.filter((event) => !this.mutes.hides(event));
    this.feed.tell({ events: told, before: before?.game, after: after?.game, jumped });
  }
}
