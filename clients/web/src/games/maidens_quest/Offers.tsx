import { type Action, type ChoiceView, Ends, offers } from "#tools";
import { Token, Tokens } from "./art/Token";
import { dangerOf, Notes, PriceTag } from "./Forecast";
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
  /** What the question says beside its text. */
  notes: readonly string[];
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

/** 0 for a harmless choice, 1 for one that throws something away or pays early, and 2 for a fatal one. */
function harmOf({ ends, about }: Choice) {
  if (ends === "loss" || about?.price?.fatal === "sure") return 2;
  return about?.harmful || about?.warning || about?.notes?.includes("early_bite") ? 1 : 0;
}

/** A choice that turns harmful gets a new button, which does not inherit the focus. */
const keyOf = (choice: Choice) => JSON.stringify([choice.do, harmOf(choice)]);

/** What every choice's button has. Only the least harmful choices may be given the focus. */
function useButtonFor(controls: Controls) {
  const lookup = useLookup();
  const least = Math.min(...controls.choices.map(harmOf));
  return (choice: Choice, look: string) => ({
    class: `${look} ${harmOf(choice) === 2 ? "fatal" : ""} ${offers(choice, controls.hint) ? "hinted" : ""}`,
    "data-kind": choice.do.kind,
    "data-act": true,
    "data-leads": JSON.stringify(choice.do),
    "data-autofocus": harmOf(choice) === least || undefined,
    title: lookup.texts.choice(choice),
    onClick: () => controls.act(choice.do),
  });
}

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
  const buttonFor = useButtonFor(controls);
  return (
    <button
      type="button"
      {...buttonFor(choice, choice.ends || choice.about?.notes ? "mq-offer wordy" : "mq-offer")}
    >
      {icon && (
        <span aria-hidden="true">
          <Token icon={icon} />
        </span>
      )}
      {lookup.say(`do.${kind}`, { ...choice.do, ...choice.about, variant: variantOf(choice) })}
      {icons && (
        <span aria-hidden="true">
          <Tokens icons={icons} />
        </span>
      )}
      {twin && <small> {lookup.say("by", { by })}</small>}
      <Notes notes={choice.about?.notes} />
      <Ends choice={choice} />
      <span class="visually-hidden">: {lookup.texts.choice(choice)}</span>
    </button>
  );
}

export function OffersOn({ card, controls }: { card: string; controls: Controls }) {
  const choices = controls.choices.filter((choice) => cardOf(choice) === card);
  if (choices.length === 0) return null;
  return (
    <div class="mq-offers">
      {choices.map((choice) => (
        <Offer key={keyOf(choice)} choice={choice} controls={controls} />
      ))}
    </div>
  );
}

/** The wording of a choice. A fight is not called won on a choice that loses the quest. */
function variantOf(choice: Choice) {
  const variant = choice.about?.variant?.replace("_bitten", "");
  return harmOf(choice) === 2 && (variant === "met" || variant === "risky") ? "last" : variant;
}

function isLeading(choice: Choice) {
  const { kind } = choice.do;
  if (harmOf(choice) > 0 || choice.about?.notes?.includes("closes_failed")) return false;
  return kind === "finish"
    ? ["met", "maiden"].includes(variantOf(choice) ?? "")
    : ["fight", "keep_all"].includes(kind);
}

/** Finishing and fleeing show their price as icons. Any other choice has it among its notes. */
function Consequences({ choice }: { choice: Choice }) {
  const lookup = useLookup();
  const { kind } = choice.do;
  const { price, costs = [], notes = [], fail = [] } = choice.about ?? {};
  const tag = kind === "finish" || kind === "flee" ? price : undefined;
  return (
    <>
      {tag && tag.downgrades.most + tag.damage.most > 0 && (
        <span aria-hidden="true">
          <PriceTag price={tag} />
        </span>
      )}
      {kind === "help" && fail.length > 0 && (
        <small class="mq-notes" aria-hidden="true">
          {lookup.say("may_share")} <Tokens icons={fail} />
        </small>
      )}
      <Notes notes={[...(tag ? dangerOf(tag) : costs), ...notes]} />
      <Ends choice={choice} />
    </>
  );
}

/** The choices that belong to no one card, each with what it would cost. */
export function Decisions({ controls }: { controls: Controls }) {
  const lookup = useLookup();
  const buttonFor = useButtonFor(controls);
  const choices = controls.choices.filter((choice) => cardOf(choice) === undefined);
  return (
    <div class="mq-decisions">
      {choices.map((choice) => (
        <button
          key={keyOf(choice)}
          type="button"
          {...buttonFor(choice, isLeading(choice) ? "button primary" : "button")}
        >
          {lookup.say(`do.${choice.do.kind}`, { ...choice.do, ...choice.about, variant: variantOf(choice) })}
          <Consequences choice={choice} />
          <span class="visually-hidden">: {lookup.texts.choice(choice)}</span>
        </button>
      ))}
    </div>
  );
}
