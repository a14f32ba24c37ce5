/**
 * Shows pushes, and opens their room. It handles no `fetch` and keeps no cache, so every page comes from
 * the server and none can be stale.
 */
declare const self: ServiceWorkerGlobalScope;

/** What `push_json` in the server's notices/message.py sends. `path` is empty for the home page. */
interface Push {
  title: string;
  body: string;
  due: string;
  deadline: number | null;
  language: string;
  path: string;
}

const address = (path: string) => new URL(path, self.registration.scope).href;

function dueLine({ due, deadline, language }: Push): string {
  if (!deadline) return "";
  // The device's own variant of the language knows whether its owner writes 17:00 or 5 PM.
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  const when = new Date(deadline).toLocaleString(locale, {
    weekday: "short",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  return `\n${due.replace("{when}", when)}`;
}

function show(push: Push): Promise<void> {
  // A room's new notice takes the place of its last, and `renotify` makes it heard all the same.
  const replacing = { tag: address(push.path), renotify: true };
  return self.registration.showNotification(push.title, {
    body: push.body + dueLine(push),
    lang: push.language,
    icon: address("static/icon-192.png"),
    data: address(push.path),
    ...replacing,
  });
}

/** A tab that shows something else is left alone, since it may be in a live match. */
async function open(wanted: string): Promise<void> {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => url.split("#")[0] === wanted);
  await (tab ? tab.focus() : self.clients.openWindow(wanted));
}

self.addEventListener("install", () => void self.skipWaiting());

self.addEventListener("push", (event) => {
  if (event.data) event.waitUntil(show(event.data.json()));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});

export {};
