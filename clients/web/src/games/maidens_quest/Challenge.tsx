import { type ComponentChildren, Fragment, Icon } from "#tools";
import { IconsOrNothing } from "./CardSheet";
import { usePrinted } from "./printed";
import { Token, Tokens } from "./Token";
import type { Encounter, Tally, Term } from "./view";

function Requirement({ term: { icons, need, have }, counting }: { term: Term; counting: boolean }) {
  const printed = usePrinted();
  return (
    <span class={counting && have >= need ? "mq-term met" : "mq-term"}>
      {icons.length > 1 && <small>{printed.say("any")}</small>}
      <Tokens icons={icons} />
      <b>{counting ? `${have}/${need}` : `×${need}`}</b>
      {counting && have >= need && <Icon name="check" />}
    </span>
  );
}

/** What the fan has, against each way of meeting the need. */
function Count({ tally, counting }: { tally: Tally; counting: boolean }) {
  const printed = usePrinted();
  return (
    <div class="mq-count">
      {tally.ways.map((way, number) => (
        <Fragment key={number}>
          {number > 0 && <span class="small">{printed.say("or")}</span>}
          <span class="mq-way">
            {way.map((term) => (
              <Requirement key={term.icons.join()} term={term} counting={counting} />
            ))}
          </span>
        </Fragment>
      ))}
      {counting && tally.wild > 0 && (
        <span class="mq-term">
          <Token icon="wild" />
          <b>+{tally.wild}</b>
        </span>
      )}
      {counting && (
        <strong key={tally.short} class={tally.met ? "mq-stamp good" : "mq-stamp bad"}>
          {tally.met ? printed.say("enough") : printed.say("short", { short: tally.short })}
        </strong>
      )}
    </div>
  );
}

function Stake({ title, icons }: { title: string; icons: readonly string[] | undefined }) {
  return icons ? (
    <div>
      <dt>{title}</dt>
      <dd>
        <IconsOrNothing icons={icons} />
      </dd>
    </div>
  ) : null;
}

const times = (count: number, icon: string) => Array<string>(count).fill(icon);

/** What the encounter needs, and what is at stake. */
export function Challenge({ encounter, children }: { encounter: Encounter; children: ComponentChildren }) {
  const printed = usePrinted();
  const { card, stance, tally, threat, result, helper, helping, call } = encounter;
  const bites = [...times(threat.damage, "damage"), ...times(threat.downgrades, "downgrade")];
  const deciding = stance === "undecided" || stance === "help";
  const open = !result && stance !== "flight";
  return (
    <div class="mq-challenge">
      <h2>
        {printed.name(card)}{" "}
        {result && (
          <span class={`mq-stamp ${result === "won" ? "good" : ""}`}>{printed.say(`result.${result}`)}</span>
        )}
      </h2>
      {stance === "maiden" && <p class="small">{printed.say("quiet")}</p>}
      {tally && stance !== "flight" && <Count tally={tally} counting={stance === "fight" && !result} />}
      <dl class="mq-stakes">
        {open && encounter.wins_game && (
          <div>
            <dt>{printed.say("reward")}</dt>
            <dd>
              <b>{printed.say("freedom")}</b>
            </dd>
          </div>
        )}
        {open && !encounter.wins_game && <Stake title={printed.say("reward")} icons={encounter.reward} />}
        {open && <Stake title={printed.say("fail")} icons={encounter.fail} />}
        {deciding && <Stake title={printed.say("flee")} icons={encounter.flee} />}
        {bites.length > 0 && <Stake title={printed.say("bites")} icons={bites} />}
        {threat.shields > 0 && stance !== "maiden" && (
          <Stake title={printed.say("shields")} icons={times(threat.shields, "shield")} />
        )}
        {encounter.damage > 0 && (
          <Stake title={printed.say("due")} icons={times(encounter.damage, "damage")} />
        )}
        {helper && <Stake title={printed.say("lent", { seat: helper })} icons={encounter.lent} />}
      </dl>
      {children}
      {call && <p class="mq-stamp">{printed.say("calling")}</p>}
      {helping && <p class="mq-stamp">{printed.say("helping", { seat: helping })}</p>}
    </div>
  );
}
