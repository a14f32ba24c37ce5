import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props<Id extends string> {
  label: string;
  tabs: ReadonlyArray<readonly [Id, ComponentChildren]>;
  current: Id;
  onSelect: (id: Id) => void;
  /** The current tab's content. */
  children: ComponentChildren;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs<Id extends string>({ label, tabs, current, onSelect, children }: Props<Id>) {
  const prefix = useId();
  const step = (event: KeyboardEvent, from: number) => {
    const by = STEPS[event.key];
    const next = by && tabs.at((from + by) % tabs.length);
    if (!next) return;
    event.preventDefault();
    onSelect(next[0]);
    document.getElementById(prefix + next[0])?.focus();
  };
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label}>
        {tabs.map(([id, title], index) => (
          <button
            key={id}
            id={prefix + id}
            type="button"
            role="tab"
            aria-selected={id === current}
            tabIndex={id === current ? 0 : -1}
            onClick={() => onSelect(id)}
            onKeyDown={(event) => step(event, index)}
          >
            {title}
          </button>
        ))}
      </div>
      <div class="tab-panel" role="tabpanel" aria-labelledby={prefix + current}>
        {children}
      </div>
    </>
  );
}
