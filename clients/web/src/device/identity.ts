import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { newToken } from "../protocol/codes";
import { clipped, MAX_NAME } from "../protocol/limits";
import { t } from "./settings";
import { stored } from "./storage";

export const playerName = stored("name", "");
const guestNumber = stored("guest", 0);
guestNumber.value ||= 10 + Math.floor(Math.random() * 90);

/** The secret under which the server keeps this player's seats and unlocks. */
export const profileKey = stored("profile", "");
profileKey.value ||= newToken();

/** The key was shown or paired, so another device may open the same seats. */
export const keyIsShared = stored("profile-shared", false);

/** The release kept one earlier key, under this name. */
const keyBeforeTheList = stored("former-profile", "");
const replacedKeys = stored<readonly string[]>("former-profiles", []);

/** The keys that earlier versions of the page put aside, until they are joined to the one in use. */
export const formerProfileKeys = computed(() =>
  [...new Set([...replacedKeys.value, keyBeforeTheList.value])].filter(
    (key) => key && key !== profileKey.value,
  ),
);

export function forgetFormerKey(key: string): void {
  replacedKeys.value = formerProfileKeys.value.filter((each) => each !== key);
  keyBeforeTheList.value = "";
}

export interface NameInRoom {
  /** As the server has it. */
  given: ReadonlySignal<string>;
  /** A new name that the server has not answered yet. */
  unconfirmed: ReadonlySignal<string | undefined>;
  /** The name that was asked for, if the server had to number it. */
  taken: ReadonlySignal<string | undefined>;
  change(name: string): void;
}

/** The player's name in the room that is on the screen. */
export const nameInRoom = signal<NameInRoom>();

export const guestName = () => t("web.guest", { number: guestNumber.value });
export const nameAtTable = () => clipped(playerName.value, MAX_NAME) || guestName();
