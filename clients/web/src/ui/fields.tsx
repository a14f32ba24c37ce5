import { useId } from "preact/hooks";

interface OneOf<Value> {
  label: string;
  options: ReadonlyArray<readonly [Value, string]>;
  value: Value;
  /** What the chosen option changes. */
  help?: string;
  onChange: (value: Value) => void;
}

const Help = ({ text }: { text: string | undefined }) =>
  text ? (
    <small class="muted" aria-live="polite">
      {text}
    </small>
  ) : null;

/** A few options side by side. */
export function Segments<Value>({ label, options, value, help, onChange }: OneOf<Value>) {
  const group = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map(([option, title]) => (
          <label key={option}>
            <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
            <span>{title}</span>
          </label>
        ))}
      </div>
      <Help text={help} />
    </fieldset>
  );
}

/** `leads` holds the actions that changing it leads towards: see docs/boards.md. */
export function Select<Value>(props: OneOf<Value> & { leads?: object[] }) {
  const { label, options, value, help, leads, onChange } = props;
  const id = useId();
  return (
    <div class={help ? "field explained" : "field"}>
      <span id={id}>{label}</span>
      <select
        aria-labelledby={id}
        data-leads={JSON.stringify(leads)}
        onChange={({ currentTarget }) => {
          const chosen = options[currentTarget.selectedIndex];
          if (chosen) onChange(chosen[0]);
        }}
      >
        {options.map(([option, title]) => (
          <option key={option} selected={option === value}>
            {title}
          </option>
        ))}
      </select>
      <Help text={help} />
    </div>
  );
}

export function Check(props: { label: string; checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** Makes the field being typed in report its change. A tap on a button does not do so in Safari. */
export function commitTyping(): void {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
}

/**
 * A text field's `onKeyDown`: keeps the Enter that confirms Japanese input from submitting the form.
 * Safari ends the composition before this key arrives, and marks the key with the code 229 instead.
 */
export function respectComposition(event: KeyboardEvent): void {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
}
