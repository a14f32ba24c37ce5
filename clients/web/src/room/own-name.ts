/** The name that the player goes by in one room. The server numbers it if somebody else has it. */
import { signal } from "@preact/signals";
import { type NameInRoom, nameAtTable } from "../device/identity";
import { t } from "../device/settings";
import { type Identity, RETRYABLE } from "../protocol/session";
import type { ClientMessage, ServerMessage, View } from "../protocol/types";
import { toast } from "../ui/Toasts";

export class OwnName implements NameInRoom {
  readonly given = signal("");
  readonly unconfirmed = signal<string>();
  readonly taken = signal<string>();
  private seat: string | undefined;
  /** The name in the latest hello or `rename`, until the server has said what became of it. */
  private wish: string;

  constructor(
    private readonly identity: Identity,
    private readonly send: (message: ClientMessage) => boolean,
  ) {
    this.wish = identity.name;
  }

  /** Offline, the new name waits. */
  change(name: string): void {
    if (name === (this.unconfirmed.value ?? this.given.value)) return;
    this.unconfirmed.value = this.wish = name;
    this.send({ t: "rename", name });
  }

  heard(message: ServerMessage, view: View | undefined): void {
    if (message.t === "welcome") {
      this.seat = message.seat ?? undefined;
      // In the lobby, a hello with a name would undo a change made on another device.
      if (this.seat) this.identity.name = "";
      else this.learn(message.name ?? this.identity.name);
    } else if (message.t === "named") {
      this.identity.name = this.unconfirmed.value ?? this.identity.name;
      this.wish = this.identity.name;
      this.unconfirmed.value = undefined;
      this.learn(message.name);
    } else if (message.t === "error") {
      if (!RETRYABLE.has(message.code)) this.unconfirmed.value = undefined;
    } else if (message.t === "snapshot" || message.t === "patch") {
      const name = this.seat && view?.room.members[this.seat]?.name;
      // A seat that was freed while its owner was away is taken anew, and a nameless hello names it "P2".
      if (message.t === "snapshot" && name && !this.wish && name === this.seat?.toUpperCase())
        this.unconfirmed.value = this.wish = this.given.value || nameAtTable();
      if (name) this.learn(name);
      const unsent = message.t === "snapshot" && this.unconfirmed.value;
      if (unsent) this.send({ t: "rename", name: unsent });
    }
  }

  private learn(name: string): void {
    const stem = name.match(/^(.+) \d+$/)?.[1];
    const numbered = name !== this.wish && stem !== undefined && this.wish.startsWith(stem);
    const changed = name !== this.given.value;
    if (numbered || name === this.wish) {
      if (this.seat) this.unconfirmed.value = undefined;
      this.taken.value = numbered ? this.wish : undefined;
      if (numbered && changed) toast(t("web.name.taken", { wish: this.wish, name }));
    } else if (changed) this.taken.value = undefined;
    if (this.seat && changed && this.given.value && name !== this.seat.toUpperCase())
      this.unconfirmed.value = undefined;
    if (!this.unconfirmed.value) this.wish = "";
    this.given.value = name;
  }
}
