/** This browser's push subscription, kept in step with the player's wish, key and language. */
import { effect, signal, untracked } from "@preact/signals";
import { profileKey } from "../device/identity";
import { chosenLanguage } from "../device/settings";
import { stored } from "../device/storage";
import { address } from "../protocol/addresses";
import { api } from "../protocol/api";
import { Refused } from "../protocol/refused";

export type Obstacle = "insecure" | "install" | "unsupported" | "denied";

/** A browser that cannot reach its push service may never answer. */
const PATIENCE_MS = 20_000;

export const noticesOn = stored("notices", false);
export const obstacle = signal(findObstacle());
/** Why the last try to subscribe failed. */
export const failure = signal<Refused | "service">();

function findObstacle(): Obstacle | undefined {
  if (!isSecureContext) return "insecure";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    // Only Apple's browsers have `standalone`, and on phones and tablets only an installed app gets pushes.
    const inTab = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;
    return inTab ? "install" : "unsupported";
  }
  return Notification.permission === "denied" ? "denied" : undefined;
}

const base64url = (bytes: ArrayBuffer | null) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes ?? new ArrayBuffer(0))))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

async function activeWorker(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register(address("service-worker.js"));
  // `serviceWorker.ready` could answer with the worker of another site that lies above our sub-path.
  const coming = registration.installing ?? registration.waiting;
  while (coming && !registration.active)
    await new Promise((changed) => coming.addEventListener("statechange", changed, { once: true }));
  return registration;
}

async function subscribe(): Promise<void> {
  const [{ pushManager }, serverKey] = await Promise.all([activeWorker(), api.pushKey()]);
  const old = await pushManager.getSubscription();
  // A server with a new store has a new key, for which the old subscription is of no use.
  if (old && base64url(old.options.applicationServerKey) !== serverKey) await old.unsubscribe();
  const subscription = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: serverKey,
  });
  await api.subscribe(profileKey.value, subscription.toJSON(), chosenLanguage.value);
}

async function trySubscribing(): Promise<boolean> {
  const tooLong = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
  try {
    await Promise.race([subscribe(), tooLong]);
    failure.value = undefined;
  } catch (error) {
    failure.value = error instanceof Refused ? error : "service";
  }
  return !failure.value;
}

/** Browsers ask for permission only in answer to a click. */
export async function turnOn(): Promise<void> {
  const permission = await Notification.requestPermission();
  obstacle.value = findObstacle();
  noticesOn.value = permission === "granted" && (await trySubscribing());
}

export async function turnOff(): Promise<void> {
  noticesOn.value = false;
  failure.value = undefined;
  const registration = await navigator.serviceWorker.getRegistration(address(""));
  const subscription = await registration?.pushManager.getSubscription();
  // Either step is enough: the server drops a subscription that its push service no longer knows.
  if (subscription)
    await Promise.allSettled([
      api.unsubscribe(profileKey.value, subscription.endpoint),
      subscription.unsubscribe(),
    ]);
}

function followPermission(): void {
  obstacle.value = findObstacle();
  if (obstacle.value || Notification.permission !== "granted") noticesOn.value = false;
}

/** Subscribes again at each visit, and for a new key or language. That also renews the subscription. */
export function keepSubscribed(): void {
  followPermission();
  document.addEventListener("visibilitychange", followPermission);
  effect(() => {
    const [key] = [profileKey.value, chosenLanguage.value];
    if (key && noticesOn.peek()) untracked(() => void trySubscribing());
  });
}
