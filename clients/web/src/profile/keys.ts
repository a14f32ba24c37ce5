/** This device's profile on the server: reading it, joining another to it, and saving or replacing its key. */
import { signal } from "@preact/signals";
import { download } from "../device/files";
import { forgetFormerKey, keyIsShared, profileKey } from "../device/identity";
import { stored } from "../device/storage";
import { ROOT } from "../protocol/addresses";
import { api } from "../protocol/api";
import { newToken } from "../protocol/codes";
import type { JoinRequest, Profile } from "../protocol/types";

/** Names another profile: by a pairing code, or by its key. */
export type OtherProfile = Pick<JoinRequest, "code" | "other">;

/** Counts the joins made on this page, after which the same key opens more. */
export const joins = signal(0);
/** Another device replaced the key, so this one has started afresh. */
export const shutOut = stored("shut-out", false);
/** The key that the player has saved, or has declined to save. */
export const savedKey = stored("saved-profile", "");
/** Stored before the server hears of it, so that a lost answer does not lose the profile. */
const nextKey = stored("next-profile", "");

function take(key: string): void {
  profileKey.value = key;
  nextKey.value = "";
}

/** A key that was replaced gives way to its successor if this device made one, and else to a fresh key. */
export async function ownProfile(): Promise<Profile> {
  const key = profileKey.peek();
  const profile = await api.profile(key);
  if (!profile.replaced) return profile;
  const next = nextKey.peek();
  const ours = next !== "" && (await api.profile(next)).known;
  if (key === profileKey.peek()) {
    take(ours ? next : newToken());
    shutOut.value = !ours;
  }
  return ownProfile();
}

/** For before the key leaves this device: another device can join only a key that the server knows. */
export async function keepProfile(): Promise<Profile> {
  const profile = await ownProfile();
  keyIsShared.value = true;
  return profile.known ? profile : api.keepProfile(profileKey.peek());
}

export async function saveKey(): Promise<void> {
  await keepProfile();
  download(`fusefuda-key-${ROOT.hostname}.txt`, `${profileKey.peek()}\n`);
  savedKey.value = profileKey.peek();
}

export async function previewJoin(other: OtherProfile) {
  await ownProfile();
  return api.joinProfiles({ key: profileKey.peek(), ...other });
}

export async function join(other: OtherProfile): Promise<void> {
  await api.joinProfiles({ key: profileKey.peek(), ...other, confirm: true });
  if (other.other) forgetFormerKey(other.other);
  keyIsShared.value = true;
  shutOut.value = false;
  joins.value += 1;
}

export async function replaceKey(): Promise<void> {
  nextKey.value ||= newToken();
  const next = nextKey.peek();
  await api.replaceKey(profileKey.peek(), next);
  take(next);
  await api.enterClub(next);
}
