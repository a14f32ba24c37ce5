import type { ComponentChildren } from "preact";
import { go } from "../device/navigation";

/** A link within the client: no page load, unless it is opened in another tab. */
export function Link({ to, ...rest }: { to: string; class?: string; children: ComponentChildren }) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
  };
  return <a href={to} onClick={follow} {...rest} />;
}
