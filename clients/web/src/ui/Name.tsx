import type { ComponentChildren } from "preact";

/** A player's name. If it runs from right to left, what stands around it keeps its order. */
export function Name({ children }: { children: ComponentChildren }) {
  return <bdi>{children}</bdi>;
}
