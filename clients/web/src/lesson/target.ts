/** Finds the control that a lesson means, from what each control says in `data-leads`: see docs/boards.md. */
import type { Action, ChoiceView } from "../protocol/types";

/** A choice of the prompt, and the values of those of its picks that matter. */
export interface Wanted {
  choice: ChoiceView;
  pick: Action;
}

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** How many fields of the wanted action `part` settles; 0 if it leads somewhere else. */
export function progress(part: Action, { choice, pick }: Wanted): number {
  const fixed = { ...choice.do, ...pick };
  const fits = Object.entries(part).every(([field, value]) =>
    (field in fixed ? [fixed[field]] : (choice.pick?.[field] ?? [])).some((each) => same(each, value)),
  );
  return fits ? Object.keys(part).length : 0;
}

function leadsOf(control: HTMLElement): Action[] {
  try {
    return [JSON.parse(control.dataset.leads ?? "") ?? []].flat();
  } catch {
    return [];
  }
}

const shownIn = (area: ParentNode, selector: string) =>
  [...area.querySelectorAll<HTMLElement>(selector)].filter((each) => each.checkVisibility());

export const topDialog = () => [...document.querySelectorAll<HTMLElement>("dialog[open]")].at(-1);

/** The control that gets furthest towards `wanted`. Failing that, the way out of what is open, or the list. */
export function controlFor(wanted: Wanted): HTMLElement | undefined {
  const area = topDialog() ?? document;
  let best: HTMLElement | undefined;
  let most = 0;
  for (const control of shownIn(area, "[data-leads]")) {
    const reach = Math.max(0, ...leadsOf(control).map((part) => progress(part, wanted)));
    // A button that confirms a preview goes as far as the square that was tapped, and comes first.
    const score = reach && reach + ("go" in control.dataset ? 0.5 : 0);
    if (score > most) [best, most] = [control, score];
  }
  return (
    best ??
    shownIn(area, "[data-cancel], [data-close]").at(-1) ??
    shownIn(area, ".all-choices:not([open]) > summary")[0]
  );
}
