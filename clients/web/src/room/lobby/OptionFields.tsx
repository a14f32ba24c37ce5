import type { ComponentChildren } from "preact";
import { t } from "../../device/settings";
import { api } from "../../protocol/api";
import { inLanguage } from "../../protocol/languages";
import { Texts } from "../../protocol/texts";
import type { GameFacts } from "../../protocol/types";
import { Check, respectComposition, Select } from "../../ui/fields";
import { useLoaded } from "../../ui/loading";
import { type Option, optionsOf } from "./options";

interface Props {
  game: GameFacts;
  texts: Texts;
  alone: boolean;
  /** The fields to show, if not all. */
  only?: string[];
  values: Record<string, unknown>;
  /** A null value asks for the default. */
  onChange: (field: string, value: unknown) => void;
  children?: ComponentChildren;
}

/** A control for each option in the game's schema. The server judges what is chosen. */
export function OptionFields({ children, ...props }: Props) {
  const options = optionsOf(props.game).filter(({ field }) => props.only?.includes(field) ?? true);
  // What an option changes may depend on the pack, so that is read from the chosen pack's texts.
  const hash =
    (props.game.packs.find(({ id }) => id === props.values.pack) ?? props.game.packs[0])?.hash ?? "";
  const { value: file } = useLoaded(hash, () => api.pack(hash));
  const help = new Texts(props.texts.language, file?.texts);
  const fields = (switches: boolean) =>
    options
      .filter(({ type }) => (type === "boolean") === switches)
      .map((option) => <OptionField key={option.field} option={option} help={help} {...props} />);
  return (
    <div class="fields">
      {fields(false)}
      {children}
      {fields(true)}
    </div>
  );
}

function OptionField({
  option,
  game,
  texts,
  alone,
  values,
  onChange,
  help,
}: Props & { option: Option; help: Texts }) {
  const { field, type, forOnePlayer } = option;
  const label = texts.say(`option.${field}`, {}, option.title);
  const value = values[field] ?? option.initial;
  if (type === "boolean")
    return <Check label={label} checked={value === true} onChange={(on) => onChange(field, on)} />;
  if (option.values) {
    const fits = (each: unknown) => !forOnePlayer || alone === forOnePlayer.includes(each);
    const nameOf = (each: unknown) => {
      const pack =
        field === "pack" && inLanguage(game.packs.find(({ id }) => id === each)?.name, texts.language);
      return pack || texts.say(`option.${field}.${each}`, {}, texts.say(`card.${each}`, {}, String(each)));
    };
    const place = (each: unknown) =>
      typeof each === "string" && field !== "pack" ? texts.place(`option.${field}.${each}`) : 0;
    const listed = option.values
      .filter(fits)
      .sort((one, other) => place(one) - place(other))
      .map((each) => [each, nameOf(each)] as const);
    if (listed.length < 2) return null;
    const unset = listed.some(([each]) => each === value) ? [] : [[null, t("web.options.default")] as const];
    return (
      <Select
        label={label}
        options={[...unset, ...listed]}
        value={unset.length > 0 ? null : value}
        help={help.say(`option_help.${field}.${value}`, {}, "")}
        onChange={(chosen) => onChange(field, chosen)}
      />
    );
  }
  const numeric = type === "integer" || type === "number";
  const read = (typed: string) => {
    const text = typed.normalize("NFKC").trim();
    return text === "" ? null : numeric && Number.isFinite(Number(text)) ? Number(text) : text;
  };
  const usual = value === option.initial;
  return (
    <label class="field">
      <span>{label}</span>
      <input
        key={value}
        inputMode={numeric ? "numeric" : "text"}
        placeholder={texts.say(
          `option.${field}.${option.initial}`,
          {},
          String(option.initial || t("web.options.default")),
        )}
        defaultValue={usual ? "" : String(value ?? "")}
        onKeyDown={respectComposition}
        onChange={(event) => onChange(field, read(event.currentTarget.value))}
      />
    </label>
  );
}
