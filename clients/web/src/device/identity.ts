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
export const formerProfileKey = stored("former-profile", "");

export const guestName = () => t("web.guest", { number: guestNumber.value });
export const nameAtTable = () => clipped(playerName.value, MAX_NAME) || guestName();
