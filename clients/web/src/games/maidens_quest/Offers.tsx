import { type Action, type ChoiceView, offers } from "#tools";
import { Token, Tokens } from "./art/Token";
import { useLookup } from "./lookup";
import type { About, Draw, Evade, Action as QuestAction } from "./wire";

/** A choice of this game. The host knows its `do` and `about` only as maps. */
export type Choice = ChoiceView & {
  do: Pick<QuestAction, "kind"> & Partial<Pick<Evade, "card" | "by"> & Pick<Draw, "count">>;
  about?: About;
};

/** The prompt's choices, and the way to take one. */
export interface Controls {
  choices: readonly Choice[];
  hint: Action | undefined;
  act: (action: Action) => void;
  open: (card: string) => void;
}

/** The card that a choice's button goes under: the one that it changes, or else the one whose icon it uses. */
export const cardOf = (choice: Choice) => choice.do.card ?? choice.do.by;

// A patch keeps old keys first, so the view's own order would move the buttons about.
const ORDER =
  "replace_all replace draw evade foresee treasure haste upgrade downgrade keep bury fight flee help call wait withdraw finish".split(
    " ",
  );
const rank = (choice: Choice) => ORDER.indexOf(choice.do.kind) + 1 || ORDER.length + 1;

export const inOrder = (choices: readonly Choice[]) =>
  choices.toSorted((one, other) => rank(one) - rank(other));

const ICON_OF_KIND: Partial<Record<QuestAction["kind"], string>> = {
  evade: "evade",
  foresee: "foresight",
  treasure: "treasure",
  haste: "haste",
  upgrade: "upgrade",
  polish: "upgrade",
  downgrade: "downgrade",
  pay: "heart",
};

/** A choice as a button under its card: a few words, and the icons that the card would get. */
export function Offer({ choice, controls }: { choice: Choice; controls: Controls }) {
  const lookup = useLookup();
  const { kind, card, by } = choice.do;
  const icon = kind === "draw" ? `+${choice.do.count}` : ICON_OF_KIND[kind];
  const icons = choice.about?.was ? choice.about.icons : undefined;
  const twin = controls.choices.some(
    (other) => other !== choice && other.do.kind === kind && card && other.do.card === card,
  );
  const words = lookup.texts.choice(choice);
  return (
    <button
      type="button"
      class={`mq-offer ${offers(choice, controls.hint) ? "hinted" : ""}`}
      data-kind={kind}
      data-act
      data-autofocus
      title={words}
      onClick={() => controls.act(choice.do)}
    >
      {icon && (
        <span aria-hidden="true">
          <Token icon={icon} />
        </span>
      )}
      {lookup.say(`do.${kind}`, { ...choice.do, ...choice.about })}
      {icons && (
        <span aria-hidden="true">
          <Tokens icons={icons} />
        </span>
      )}
      {twin && <small>{lookup.say("by", { by })}</small>}
      <span class="visually-hidden">: {words}</span>
    </button>
  );
}

export function OffersOn({ card, controls }: { card: string; controls: Controls }) {
  const choices = controls.choices.filter((choice) => cardOf(choice) === card);
  if (choices.length === 0) return null;
  return (
    <div class="mq-offers">
      {choices.map((choice) => (
        <Offer key={JSON.stringify(choice.do)} choice={choice} controls={controls} />
      ))}
    </div>
  );
}

const LEADING = ["fight", "keep_all"];

/** The choices that belong to no one card, each with what it would cost. */
export function Decisions({ controls }: { controls: Controls }) {
  const lookup = useLookup();
  const choices = controls.choices.filter((choice) => cardOf(choice) === undefined);
  return (
    <div class="mq-decisions">
      {choices.map((choice) => {
        const { kind } = choice.do;
        const { variant = "", cost, fail = [], bites = [] } = choice.about ?? {};
        const failing = kind === "help" || variant.startsWith("short");
        const price = cost ?? [...bites, ...(failing ? fail : [])];
        const leading = LEADING.includes(kind) || (kind === "finish" && !failing);
        const facts = { ...choice.do, ...choice.about, variant: variant.replace("_bitten", "") };
        return (
          <button
            key={JSON.stringify(choice.do)}
            type="button"
            class={`button ${leading ? "primary" : ""} ${offers(choice, controls.hint) ? "hinted" : ""}`}
            data-kind={kind}
            data-act
            data-autofocus
            title={lookup.texts.choice(choice)}
            onClick={() => controls.act(choice.do)}
          >
            {lookup.say(`do.${kind}`, facts)}
            {price.length > 0 && (
              <span aria-hidden="true">
                <Tokens icons={price} />
              </span>
            )}
            <span class="visually-hidden">: {lookup.texts.choice(choice)}</span>
          </button>
        );
      })}
    </div>
  );
}
