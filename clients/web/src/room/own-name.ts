/** The name that the player goes by in one room. The server numbers it if somebody else has it. */
import { signal } from "@preact/signals";
import type { NameInRoom } from "../device/identity";
import { t } from "../device/settings";
import type { Identity } from "../protocol/session";
import type { ClientMessage, ServerMessage, View } from "../protocol/types";
import { toast } from "../ui/Toasts";

export class OwnName implements NameInRoom {
  readonly given = signal("");
  readonly unconfirmed = signal<string>();
  readonly taken = signal<string>();
  private seat: string | undefined;
  private changes = 0;

  constructor(
    private readonly identity: Identity,
    private readonly send: (message: ClientMessage) => boolean,
  ) {}

  /** Offline, the new name waits. */
  change(name: string): void {
    if (name === (this.unconfirmed.value ?? this.given.value)) return;
    this.unconfirmed.value = name;
    this.changes += 1;
    this.sendChange();
  }

  heard(message: ServerMessage, view: View | undefined): void {
    if (message.t === "welcome") {
      this.seat = message.seat ?? undefined;
      if (!this.seat) this.learn(message.name ?? this.identity.name);
    } else if (message.t === "named") {
      // The server forgets a spectator with her socket, so her next hello must carry the new name.
      this.identity.name = this.unconfirmed.value ?? this.identity.name;
      this.learn(message.name);
      this.compareWith(this.identity.name);
    } else if (message.t === "pong" && message.id === this.pingId) {
      this.compareWith(this.unconfirmed.value ?? "");
      this.unconfirmed.value = undefined;
    } else if (this.seat && (message.t === "snapshot" || message.t === "patch")) {
      this.learn(view?.room.members[this.seat]?.name ?? "");
    }
    if (message.t !== "snapshot") return;
    this.compareWith(this.identity.name);
    // In the lobby, a hello with a name would undo a change made on another device.
    if (this.seat) this.identity.name = "";
    this.sendChange();
  }

  private get pingId(): string {
    return `name ${this.changes}`;
  }

  /** The server answers a socket's messages in order, so the pong says that it has dealt with the name. */
  private sendChange(): void {
    const name = this.unconfirmed.value;
    if (name && this.send({ t: "rename", name })) this.send({ t: "ping", id: this.pingId });
  }

  private learn(name: string): void {
    if (name !== this.given.value) this.taken.value = undefined;
    this.given.value = name;
  }

  /** Tells the player if she got `wish` with a number. A long name is cut to make room for it. */
  private compareWith(wish: string): void {
    const name = this.given.value;
    const stem = name.match(/^(.+) \d+$/)?.[1];
    if (name === wish || !stem || !wish.startsWith(stem) || this.taken.value === wish) return;
    this.taken.value = wish;
    toast(t("web.name.taken", { wish, name }));
  }
}
