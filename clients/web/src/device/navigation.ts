import { signal } from "@preact/signals";

/** The address shown. The server gives the page at `/` and `/r/{code}`; all else is in the query. */
export const here = signal(new URL(location.href));

addEventListener("popstate", () => {
  here.value = new URL(location.href);
});

export function go(address: string, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", address);
  here.value = new URL(location.href);
  scrollTo(0, 0);
}
