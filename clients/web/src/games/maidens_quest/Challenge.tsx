import { type ComponentChildren, Fragment, Icon } from "#tools";
import { Tokens } from "./art/Token";
import { IconsOrNothing } from "./CardSheet";
import { dangerOf, Notes, PriceTag } from "./Forecast";
import { useLookup } from "./lookup";
import type { Controls } from "./Offers";
import type { EncounterView, Price, Risk, Tally, TermView } from "./wire";

function Requirement({ term, counting }: { term: TermView; counting: boolean }) {
  const lookup = useLookup();
  const { icons, need, wild = 0 } = term;
  const have = term.have + wild;
  return (
    <span class={counting && have >= need ? "mq-term met" : "mq-term"} data-term="term.need">
      {icons.length > 1 && <small>{lookup.say("any")}</small>}
      <Tokens icons={icons} />
      <b>{counting ? `${have}/${need}` : `×${need}`}</b>
      {counting && wild > 0 && <Tokens icons={times(wild, "wild")} />}
      {counting && have >= need && <Icon name="check" />}
    </span>
  );
}

/** What the fan has, against each way of meeting the need. */
function Count({
  tally,
  counting,
  children,
}: {
  tally: Tally;
  counting: boolean;
  children: ComponentChildren;
}) {
  const lookup = useLookup();
  return (
    <div class="mq-count">
      {tally.ways.map((way, number) => (
        <Fragment key={number}>
          {number > 0 && <span class="small">{lookup.say("or")}</span>}
          <span class="mq-way">
            {way.map((term) => (
              <Requirement key={term.icons.join()} term={term} counting={counting} />
            ))}
          </span>
        </Fragment>
      ))}
      {children}
    </div>
  );
}

/** Meeting the need is called enough only while finishing is safe. */
function Shortfall({ short, danger }: { short: number; danger?: string }) {
  const lookup = useLookup();
  return (
    <strong key={short} class={short > 0 || danger ? "mq-stamp bad" : "mq-stamp good"} data-term="term.need">
      {short > 0 ? lookup.say("short", { short }) : lookup.say("enough", { variant: danger })}
    </strong>
  );
}

export function ResultStamp({ result }: { result: NonNullable<EncounterView["result"]> }) {
  const look = result === "won" ? "good" : result === "failed" ? "bad" : "";
  return <strong class={`mq-stamp ${look}`}>{useLookup().say(`result.${result}`)}</strong>;
}

/** The stakes that another name explains. */
const TERMS: Record<string, string> = {
  "fail.now": "term.fail",
  "helping.failed": "term.fail",
  "helping.won": "icon.gift",
  shields: "icon.shield",
  due: "icon.damage",
};

function Stake({ title, icons, price }: { title: string; icons?: readonly string[]; price?: Price }) {
  const lookup = useLookup();
  if (!icons && !price) return null;
  return (
    <div>
      <dt data-term={TERMS[title] ?? `term.${title}`}>{lookup.say(title)}</dt>
      <dd>{price ? <PriceTag price={price} /> : <IconsOrNothing icons={icons ?? []} />}</dd>
    </div>
  );
}

const times = (count: number, icon: string) => Array<string>(count).fill(icon);

/** A helper has no stake in her own obstacle, only in her partner's fight. */
function Helping({ seat, risk }: { seat: string; risk: Risk }) {
  const lookup = useLookup();
  return (
    <div class="mq-challenge">
      <h2>{lookup.say("helping.against", { seat, card: risk.card })}</h2>
      <Shortfall short={risk.short} />
      <dl class="mq-stakes">
        <Stake title="helping.won" icons={risk.no_gift ? [] : ["gift"]} />
        <Stake title="helping.failed" price={risk.price} />
      </dl>
      <Notes notes={dangerOf(risk.price)} />
    </div>
  );
}

interface Props {
  encounter: EncounterView;
  controls: Controls;
  children: ComponentChildren;
}

/** What the encounter needs, and what is at stake. */
export function Challenge({ encounter, controls, children }: Props) {
  const lookup = useLookup();
  const { card, stance, tally, threat, bite, result, closed, helper, helping, risk, call } = encounter;
  if (helping && risk) return <Helping seat={helping} risk={risk} />;
  const offered = (kind: string) => controls.choices.find((choice) => choice.do.kind === kind);
  const hers = stance === "undecided" || stance === "fight";
  const open = hers && !result;
  const failing = tally?.met ? undefined : offered("finish")?.about?.price;
  const shaky = encounter.at_risk ? "shaky" : undefined;
  const danger = bite?.fatal ?? (offered("finish")?.ends === "loss" ? "last" : shaky);
  return (
    <div class="mq-challenge">
      <h2>
        {stance === "help" ? lookup.say("past.help") : lookup.name(card)}{" "}
        {result && <ResultStamp result={result} />}
      </h2>
      {stance === "maiden" && <p class="mq-note">{lookup.say("quiet")}</p>}
      {tally && hers && (
        <Count tally={tally} counting={stance === "fight"}>
          {stance === "fight" && !closed && <Shortfall short={tally.short} danger={danger} />}
        </Count>
      )}
      <dl class="mq-stakes">
        {open && encounter.wins_game && (
          <div>
            <dt data-term="term.reward">{lookup.say("reward")}</dt>
            <dd>
              <b>{lookup.say("freedom")}</b>
            </dd>
          </div>
        )}
        {open && !encounter.wins_game && <Stake title="reward" icons={encounter.reward} />}
        {open &&
          (failing ? (
            <Stake title="fail.now" price={failing} />
          ) : (
            <Stake title="fail" icons={encounter.fail} />
          ))}
        {stance === "undecided" && (
          <Stake title="flee" icons={encounter.flee} price={offered("flee")?.about?.price} />
        )}
        <Stake title="bites" price={bite} />
        {threat.shields > 0 && stance !== "maiden" && (
          <Stake title="shields" icons={times(threat.shields, "shield")} />
        )}
        {encounter.damage > 0 && <Stake title="due" icons={times(encounter.damage, "damage")} />}
        {helper && (
          <div>
            <dt>{lookup.say("lent", { seat: helper })}</dt>
            <dd>
              <IconsOrNothing icons={encounter.lent ?? []} />
            </dd>
          </div>
        )}
      </dl>
      {/* The question and the button already say that finishing is fatal. */}
      {controls.notes
        .filter((note) => note !== "finish_is_fatal")
        .map((note) => (
          <p key={note} class={note === "no_hearts" ? "mq-stamp bad" : "mq-note"}>
            {lookup.notes([note])}
          </p>
        ))}
      {children}
      {call && !controls.notes.includes("unanswered") && <p class="mq-stamp">{lookup.call(call)}</p>}
    </div>
  );
}
