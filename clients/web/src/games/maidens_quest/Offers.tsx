import { type Action, type ChoiceView, offers } from "#tools";
import { usePrinted } from "./printed";
import { Token, Tokens } from "./Token";

/** The prompt's choices, and the way to take one. */
export interface Hand {
  choices: readonly ChoiceView[];
  hint: Action | undefined;
  act: (action: Action) => void;
  open: (card: string) => void;
}

/** The card that a choice hangs on: the one that it changes, or else the one whose icon it uses. */
export const cardOf = (choice: ChoiceView) => (choice.do.card ?? choice.do.by) as string | undefined;

// A patch keeps old keys first, so the view's own order would move the buttons about.
const ORDER =
  "replace_all replace draw evade foresee treasure haste upgrade downgrade keep bury fight flee help call wait withdraw finish".split(
    " ",
  );
const rank = (choice: ChoiceView) => ORDER.indexOf(String(choice.do.kind)) + 1 || ORDER.length + 1;

export const inOrder = (choices: readonly ChoiceView[]) =>
  choices.toSorted((one, other) => rank(one) - rank(other));

const ICON_OF_KIND: Record<string, string> = {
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
export function Offer({ choice, hand }: { choice: ChoiceView; hand: Hand }) {
  const printed = usePrinted();
  const { kind, card, by } = choice.do;
  const icon = kind === "draw" ? `+${choice.do.count}` : ICON_OF_KIND[String(kind)];
  const icons = choice.about?.was ? (choice.about.icons as string[]) : undefined;
  const twin = hand.choices.some(
    (other) => other !== choice && other.do.kind === kind && card && other.do.card === card,
  );
  const words = printed.texts.choice(choice);
  return (
    <button
      type="button"
      class={`mq-offer ${offers(choice, hand.hint) ? "hinted" : ""}`}
      data-kind={kind}
      data-autofocus
      title={words}
      onClick={() => hand.act(choice.do)}
    >
      {icon && (
        <span aria-hidden="true">
          <Token icon={icon} />
        </span>
      )}
      {printed.say(`do.${kind}`, { ...choice.do, ...choice.about })}
      {icons && (
        <span aria-hidden="true">
          <Tokens icons={icons} />
        </span>
      )}
      {twin && <small>{printed.say("by", { by })}</small>}
      <span class="visually-hidden">: {words}</span>
    </button>
  );
}

export function OffersOn({ card, hand }: { card: string; hand: Hand }) {
  const printed = usePrinted();
  const choices = hand.choices.filter((choice) => cardOf(choice) === card);
  if (choices.length === 0) return null;
  return (
    <div class="mq-offers">
      <span class="mq-offers-of" aria-hidden="true">
        {printed.name(card)}
      </span>
      {choices.map((choice) => (
        <Offer key={JSON.stringify(choice.do)} choice={choice} hand={hand} />
      ))}
    </div>
  );
}

const LEADING = ["fight", "keep_all"];

/** The choices that belong to no one card, each with what it would cost. */
export function Decisions({ hand }: { hand: Hand }) {
  const printed = usePrinted();
  const choices = hand.choices.filter((choice) => cardOf(choice) === undefined);
  return (
    <div class="mq-decisions">
      {choices.map((choice) => {
        const { kind } = choice.do;
        const {
          variant = "",
          cost,
          fail = [],
          bites = [],
        } = (choice.about ?? {}) as { variant?: string; cost?: string[]; fail?: string[]; bites?: string[] };
        const failing = kind === "help" || variant.startsWith("short");
        const price = cost ?? [...bites, ...(failing ? fail : [])];
        const leading = LEADING.includes(String(kind)) || (kind === "finish" && !failing);
        const facts = { ...choice.do, ...choice.about, variant: variant.replace("_bitten", "") };
        return (
          <button
            key={JSON.stringify(choice.do)}
            type="button"
            class={`button ${leading ? "primary" : ""} ${offers(choice, hand.hint) ? "hinted" : ""}`}
            data-kind={kind}
            data-autofocus
            title={printed.texts.choice(choice)}
            onClick={() => hand.act(choice.do)}
          >
            {printed.say(`do.${kind}`, facts)}
            {price.length > 0 && (
              <span aria-hidden="true">
                <Tokens icons={price} />
              </span>
            )}
            <span class="visually-hidden">: {printed.texts.choice(choice)}</span>
          </button>
        );
      })}
    </div>
  );
}
