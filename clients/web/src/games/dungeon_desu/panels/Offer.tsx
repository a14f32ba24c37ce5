import {
  type Action,
  type ChoiceView,
  type ComponentChildren,
  choicesOf,
  Ends,
  offers,
  toast,
  useEffect,
  useRef,
  useState,
} from "#tools";
import { Art } from "../art/Art";
import type { Drawing } from "../art/pen";
import { resultOf } from "../forecast";
import { allows, nameOf, nextField, type Panel, panelOf } from "../intent";
import { resultPhrases, whyOff } from "../phrases";
import { useTable } from "../table";
import { Phrases } from "./Outlook";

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
  /** Shown greyed when not on offer, so that it keeps its place and the focus. A press says why. */
  always?: boolean;
  /** The focus comes here when it has nowhere else to be. */
  first?: boolean;
  /** Where its forecast is shown: on the button, or in the bar after a first tap. A mouse only needs to point. */
  forecast?: "inside" | "first_tap";
}

/** The button for a choice. It acts at once, or sends the player to the map for what is left to pick. */
export function Offer({
  of,
  picked = {},
  always,
  first,
  forecast,
  class: look = "",
  art,
  label,
  title,
  children,
}: Props) {
  const table = useTable();
  const { prompt, texts, act, busy, hint, intent, intend, intendOnMap, pointed } = table;
  const found = "do" in of ? (of as ChoiceView) : choicesOf(prompt, of)[0];
  const choice = found && allows(found, picked) ? found : undefined;
  const name = choice && nameOf(prompt, choice);
  const aims = choice && nextField(choice, picked);
  const action = choice && !aims ? { ...choice.do, ...picked } : undefined;
  const result = action ? resultOf(choice, picked) : { ends: choice?.ends };
  const phrases = resultPhrases(result, table);
  const byFinger = useRef(false);
  // While it is pointed at, the map shows what it would do.
  const [near, setNear] = useState(false);
  const foreseen = near && !intent.panel && phrases.length > 0;
  useEffect(() => {
    if (!foreseen) return;
    pointed.value = action;
    return () => {
      pointed.value = undefined;
    };
  }, [foreseen, choice]);
  if (!choice && !always) return null;
  const off = choice ? undefined : whyOff(found?.do ?? (of as Action), picked, found, table);
  const fatal = result.ends === "loss";
  const hinted =
    choice && offers(choice, hint) && Object.keys(picked).every((key) => hint?.[key] === picked[key]);
  const armed =
    !!aims &&
    intent.aim?.name === name &&
    Object.keys(picked).every((key) => intent.aim?.picked[key] === picked[key]);
  const press = ({ detail }: MouseEvent) => {
    if (off) toast(off);
    if (!choice || !name) return;
    // It takes the place of other buttons, so the second half of their double click would land here.
    if (detail > 1 && choice.do.kind === "end_turn") return;
    if (aims)
      return armed
        ? intend({ unit: intent.unit })
        : intendOnMap({ unit: intent.unit, aim: { name, picked } });
    if (action && forecast === "first_tap" && byFinger.current && detail) {
      return intend({ ...intent, preview: { action } });
    }
    if (busy) return;
    act({ ...choice.do, ...picked });
    const keptOpen = intent.panel && !["use", "reshuffle"].includes(String(choice.do.kind));
    intend({ unit: intent.unit, panel: keptOpen ? intent.panel : undefined });
  };
  return (
    <button
      type="button"
      class={`button ${fatal ? look.replace("primary", "") : look}${hinted ? " hinted" : ""}`}
      aria-label={label}
      aria-disabled={!choice}
      aria-pressed={aims ? armed : undefined}
      aria-description={off ?? (texts.list(phrases.map(({ words }) => words)) || undefined)}
      title={off ?? title}
      data-act={choice ? "" : undefined}
      data-choice={name}
      data-leads={choice && !armed ? JSON.stringify({ ...choice.do, ...picked }) : undefined}
      data-value={Object.values(picked)[0] as string | undefined}
      data-autofocus={(first && !fatal) || undefined}
      onClick={press}
      onPointerDown={({ pointerType }) => {
        byFinger.current = pointerType === "touch";
      }}
      onPointerEnter={({ pointerType }) => setNear(pointerType !== "touch")}
      onPointerLeave={() => setNear(false)}
      onFocus={({ currentTarget }) => setNear(currentTarget.matches(":focus-visible"))}
      onBlur={() => setNear(false)}
    >
      {art && <Art of={art} />}
      {children ?? (choice && texts.choice(choice))}
      <Ends choice={result} />
      {forecast === "inside" && phrases.length > 0 && (
        <small class="dd-outlook">
          <Phrases of={phrases} />
        </small>
      )}
    </button>
  );
}

/** The button that opens one of the board's dialogs. */
export function Opener({ panel, class: look = "", art, children }: Looks & { panel: Panel }) {
  const { intent, intend, prompt } = useTable();
  const leads = choicesOf(prompt).filter((choice) => panelOf(choice, prompt) === panel);
  return (
    <button
      type="button"
      class={`button ${look}`}
      aria-haspopup="dialog"
      data-act={leads.length ? "" : undefined}
      data-leads={JSON.stringify(leads.map((choice) => choice.do))}
      data-panel={panel}
      onClick={() => intend({ unit: intent.unit, panel })}
    >
      {art && <Art of={art} />}
      {children}
    </button>
  );
}
