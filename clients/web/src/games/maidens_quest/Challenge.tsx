import { type ComponentChildren, Fragment, Icon } from "#tools";
import { Tokens } from "./art/Token";
import { IconsOrNothing } from "./CardSheet";
import { useLookup } from "./lookup";
import type { EncounterView, Tally, TermView } from "./wire";

function Requirement({ term, counting }: { term: TermView; counting: boolean }) {
  const lookup = useLookup();
  const { icons, need, wild = 0 } = term;
  const have = term.have + wild;
  return (
    <span class={counting && have >= need ? "mq-term met" : "mq-term"}>
      {icons.length > 1 && <small>{lookup.say("any")}</small>}
      <Tokens icons={icons} />
      <b>{counting ? `${have}/${need}` : `×${need}`}</b>
      {counting && wild > 0 && <Tokens icons={times(wild, "wild")} />}
      {counting && have >= need && <Icon name="check" />}
    </span>
  );
}

/** What the fan has, against each way of meeting the need. */
function Count({ tally, counting }: { tally: Tally; counting: boolean }) {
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
      {counting && (
        <strong key={tally.short} class={tally.met ? "mq-stamp good" : "mq-stamp bad"}>
          {tally.met ? lookup.say("enough") : lookup.say("short", { short: tally.short })}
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
export function Challenge({
  encounter,
  children,
}: {
  encounter: EncounterView;
  children: ComponentChildren;
}) {
  const lookup = useLookup();
  const { card, stance, tally, threat, result, helper, helping, call } = encounter;
  const bites = [...times(threat.damage, "damage"), ...times(threat.downgrades, "downgrade")];
  const deciding = stance === "undecided" || stance === "help";
  const open = !result && stance !== "flight";
  return (
    <div class="mq-challenge">
      <h2>
        {lookup.name(card)}{" "}
        {result && (
          <span class={`mq-stamp ${result === "won" ? "good" : ""}`}>{lookup.say(`result.${result}`)}</span>
        )}
      </h2>
      {stance === "maiden" && <p class="mq-note">{lookup.say("quiet")}</p>}
      {tally && stance !== "flight" && <Count tally={tally} counting={stance === "fight" && !result} />}
      <dl class="mq-stakes">
        {open && encounter.wins_game && (
          <div>
            <dt>{lookup.say("reward")}</dt>
            <dd>
              <b>{lookup.say("freedom")}</b>
            </dd>
          </div>
        )}
        {open && !encounter.wins_game && <Stake title={lookup.say("reward")} icons={encounter.reward} />}
        {open && <Stake title={lookup.say("fail")} icons={encounter.fail} />}
        {deciding && <Stake title={lookup.say("flee")} icons={encounter.flee} />}
        {bites.length > 0 && <Stake title={lookup.say("bites")} icons={bites} />}
        {threat.shields > 0 && stance !== "maiden" && (
          <Stake title={lookup.say("shields")} icons={times(threat.shields, "shield")} />
        )}
        {encounter.damage > 0 && (
          <Stake title={lookup.say("due")} icons={times(encounter.damage, "damage")} />
        )}
        {helper && <Stake title={lookup.say("lent", { seat: helper })} icons={encounter.lent} />}
      </dl>
      {children}
      {call && <p class="mq-stamp">{lookup.say("calling")}</p>}
      {helping && <p class="mq-stamp">{lookup.say("helping", { seat: helping })}</p>}
    </div>
  );
}
