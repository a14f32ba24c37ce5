import {
  type Action,
  type ChoiceView,
  type ComponentChildren,
  choicesOf,
  offers,
  useEffect,
  useState,
} from "#tools";
import { Art } from "../art/Art";
import type { Drawing } from "../art/pen";
import { allows, nameOf, nextField, type Panel, panelOf } from "../intent";
import { useTable } from "../table";
import { aboutOf } from "../view";

interface Looks {
  class?: string;
  art?: Drawing;
  /** The whole name, where the words shown lean on what is around them. */
  label?: string;
  title?: string;
  children?: ComponentChildren;
}

interface Props extends Looks {
  /** A choice, or the `do` that finds it. */
  of: ChoiceView | Action;
  picked?: Action;
  /** Shown greyed when not on offer, so that it keeps its place and the focus. */
  always?: boolean;
  /** The focus comes here when it has nowhere else to be. */
  first?: boolean;
}

/** The button for a choice. It acts at once, or sends the player to the map for what is left to pick. */
export function Offer({
  of,
  picked = {},
  always,
  first,
  class: look = "",
  art,
  label,
  title,
  children,
}: Props) {
  const { prompt, texts, act, busy, hint, intent, intend, intendOnMap, foreseen } = useTable();
  const found = "do" in of ? (of as ChoiceView) : choicesOf(prompt, of)[0];
  const choice = found && allows(found, picked) ? found : undefined;
  // While it is pointed at, the map shows whom it would hit.
  const [near, setNear] = useState(false);
  const hits = near ? aboutOf(choice).hits : undefined;
  useEffect(() => {
    if (!hits) return;
    foreseen.value = hits;
    return () => {
      foreseen.value = [];
    };
  }, [hits]);
  if (!choice && !always) return null;
  const name = choice && nameOf(prompt, choice);
  const aims = choice && nextField(choice, picked);
  const hinted =
    choice && offers(choice, hint) && Object.keys(picked).every((key) => hint?.[key] === picked[key]);
  const armed =
    !!aims &&
    intent.aim?.name === name &&
    Object.keys(picked).every((key) => intent.aim?.picked[key] === picked[key]);
  const press = ({ detail }: MouseEvent) => {
    if (!choice || !name) return;
    // It takes the place of other buttons, so the second half of their double click would land here.
    if (detail > 1 && choice.do.kind === "end_turn") return;
    if (aims)
      return armed
        ? intend({ unit: intent.unit })
        : intendOnMap({ unit: intent.unit, aim: { name, picked } });
    if (busy) return;
    act({ ...choice.do, ...picked });
    const keptOpen = intent.panel && !["use", "reshuffle"].includes(String(choice.do.kind));
    intend({ unit: intent.unit, panel: keptOpen ? intent.panel : undefined });
  };
  return (
    <button
      type="button"
      class={`button ${look}${hinted ? " hinted" : ""}`}
      aria-label={label}
      aria-disabled={!choice}
      aria-pressed={aims ? armed : undefined}
      title={title}
      data-act={choice ? "" : undefined}
      data-choice={name}
      data-value={Object.values(picked)[0] as string | undefined}
      data-autofocus={first || undefined}
      onClick={press}
      onPointerEnter={() => setNear(true)}
      onPointerLeave={() => setNear(false)}
      onFocus={() => setNear(true)}
      onBlur={() => setNear(false)}
    >
      {art && <Art of={art} />}
      {children ?? (choice && texts.choice(choice))}
    </button>
  );
}

/** The button that opens one of the board's dialogs. */
export function Opener({ panel, class: look = "", art, children }: Looks & { panel: Panel }) {
  const { intent, intend, prompt } = useTable();
  const leads = choicesOf(prompt).some((choice) => panelOf(choice, prompt) === panel);
  return (
    <button
      type="button"
      class={`button ${look}`}
      aria-haspopup="dialog"
      data-act={leads ? "" : undefined}
      data-panel={panel}
      onClick={() => intend({ unit: intent.unit, panel })}
    >
      {art && <Art of={art} />}
      {children}
    </button>
  );
}
