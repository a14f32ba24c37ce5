import { computed } from "@preact/signals";
import { newToken } from "../protocol/codes";
import { clipped, MAX_NAME } from "../protocol/limits";
import { t } from "./settings";
import { stored } from "./storage";

export const playerName = stored("name", "");
const guestNumber = stored("guest", 0);
guestNumber.value ||= 10 + Math.floor(Math.random() * 90);

/** The secret under which the server keeps this player's unlocks. */
export const profileKey = stored("profile", "");
profileKey.value ||= newToken();

/** The release kept one earlier key, under this name. */
const keyBeforeTheList = stored("former-profile", "");
const replacedKeys = stored<readonly string[]>("former-profiles", []);

/** Every other key that this browser has used, the latest first. */
export const formerProfileKeys = computed(() =>
  [...new Set([...replacedKeys.value, keyBeforeTheList.value])].filter(
    (key) => key && key !== profileKey.value,
  ),
);

export function adoptProfileKey(key: string): void {
  replacedKeys.value = [profileKey.value, ...formerProfileKeys.value];
  profileKey.value = key;
}

export const guestName = () => t("web.guest", { number: guestNumber.value });
export const nameAtTable = () => clipped(playerName.value, MAX_NAME) || guestName();
