import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../device/settings";
import type { Texts } from "../protocol/texts";
import type { InputView } from "../protocol/types";
import { Button } from "../ui/Button";
import { Check, respectComposition } from "../ui/fields";
import { type Draft, lineIn, stepped } from "./drafts";

interface Props<Held> {
  field: string;
  limits: InputView;
  texts: Texts;
  draft: Held;
  /** The player has tried to send a value past the limits. */
  faulted: boolean;
  onChange: (draft: Held) => void;
}

export function Control({ draft, ...props }: Props<Draft>) {
  if (typeof draft === "string") return <Typed draft={draft} {...props} />;
  const List = props.limits.type === "order" ? Order : Subset;
  return <List draft={draft} {...props} />;
}

/** The limits, in the sentence with which the server would refuse. */
function Rule({
  id,
  limits,
  texts,
  faulted,
}: { id: string } & Pick<Props<Draft>, "limits" | "texts" | "faulted">) {
  const { type, min, max, step = 1, of } = limits;
  const variant = step > 1 ? "step" : type === "subset" && min === max ? "exactly" : type;
  return (
    <small id={id} key={faulted} class={faulted ? "problem" : "muted"} role={faulted ? "alert" : undefined}>
      {texts.say(`error.illegal_action.${variant}`, { min, max, step, count: of?.length })}
    </small>
  );
}

/** A text field for numbers too, since one of the type `number` drops full-width digits. */
function Typed(props: Props<string>) {
  const { field, limits, texts, draft, faulted, onChange } = props;
  const id = useId();
  const label = texts.pick(field);
  const numeric = limits.type === "number";
  const step = (way: 1 | -1) => onChange(String(stepped(limits, draft, way)));
  const onKeyDown = (event: KeyboardEvent) => {
    respectComposition(event);
    if (numeric && !event.isComposing && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
      event.preventDefault();
      step(event.key === "ArrowUp" ? 1 : -1);
    }
  };
  const stepper = (way: 1 | -1) => (
    <Button label={t(way > 0 ? "web.input.more" : "web.input.less", { label })} onClick={() => step(way)}>
      {way > 0 ? "+" : "−"}
    </Button>
  );
  return (
    <div class="field input-field">
      <span id={`${id}-label`}>{label}</span>
      <div class="input-row">
        {numeric && stepper(-1)}
        <input
          type="text"
          dir="auto"
          // A phone's pad of digits has no minus.
          inputMode={numeric && (limits.min ?? 0) >= 0 ? "numeric" : "text"}
          autocomplete="off"
          enterKeyHint="done"
          aria-labelledby={`${id}-label`}
          aria-describedby={id}
          aria-invalid={faulted}
          value={draft}
          onInput={(event) => onChange(event.currentTarget.value)}
          onFocus={(event) => numeric && event.currentTarget.select()}
          onKeyDown={onKeyDown}
        />
        {numeric ? stepper(1) : <small class="muted">{`${[...lineIn(draft)].length}/${limits.max}`}</small>}
      </div>
      <Rule id={id} {...props} />
      {numeric && (
        <span class="visually-hidden" aria-live="polite">
          {draft}
        </span>
      )}
    </div>
  );
}

function Subset(props: Props<readonly number[]>) {
  const { field, limits, texts, draft, onChange } = props;
  const id = useId();
  return (
    <fieldset class="field input-field" aria-describedby={id}>
      <legend>{texts.pick(field)}</legend>
      <div class="input-items">
        {limits.of?.map((item, place) => (
          <Check
            key={place}
            label={texts.value(field, item)}
            checked={draft.includes(place)}
            onChange={(on) => onChange(on ? [...draft, place] : draft.filter((each) => each !== place))}
          />
        ))}
      </div>
      <Rule id={id} {...props} />
    </fieldset>
  );
}

function Order({ field, limits, texts, draft, onChange }: Props<readonly number[]>) {
  const [moved, setMoved] = useState<{ place: number; way: number }>();
  const list = useRef<HTMLOListElement>(null);
  const name = (place: number) => texts.value(field, limits.of?.[place]);
  // A browser takes the focus from an element that is moved.
  useLayoutEffect(() => {
    if (moved) list.current?.querySelector<HTMLElement>(`[data-move="${moved.place} ${moved.way}"]`)?.focus();
  }, [moved]);
  const mover = (place: number, at: number, way: 1 | -1) => {
    const other = draft[at + way];
    const move = () => {
      if (other !== undefined) onChange(draft.with(at, other).with(at + way, place));
      setMoved({ place, way });
    };
    return (
      <Button
        label={t(way > 0 ? "web.input.down" : "web.input.up", { label: name(place) })}
        class={other === undefined ? "quiet" : ""}
        data-move={`${place} ${way}`}
        onClick={move}
      >
        {way > 0 ? "↓" : "↑"}
      </Button>
    );
  };
  return (
    <fieldset class="field input-field">
      <legend>{texts.pick(field)}</legend>
      <ol class="input-order" ref={list}>
        {draft.map((place, at) => (
          <li key={place} class="input-row">
            <span class="muted">{at + 1}</span>
            <span class="grow">{name(place)}</span>
            {mover(place, at, -1)}
            {mover(place, at, 1)}
          </li>
        ))}
      </ol>
      <span class="visually-hidden" aria-live="polite">
        {moved && t("web.input.moved", { label: name(moved.place), at: draft.indexOf(moved.place) + 1 })}
      </span>
    </fieldset>
  );
}
