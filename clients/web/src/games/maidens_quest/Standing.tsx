import "./styles/standing.css";
import { CardBack, Icon, Name } from "#tools";
import { Art } from "./art/Art";
import { Token } from "./art/Token";
import { useLookup } from "./lookup";
import type { GameView, QuestView } from "./wire";

function Tower({ level }: { level: number }) {
  return (
    <svg class="mq-tower" viewBox="0 0 20 40" aria-hidden="true">
      <path d="M1 9l9-9 9 9z" />
      {[1, 2, 3, 4].map((floor) => (
        <rect
          key={floor}
          class={floor === level ? "here" : floor < level ? "climbed" : ""}
          x="3"
          y={40 - floor * 7.5}
          width="14"
          height="6.5"
          rx="1"
        />
      ))}
    </svg>
  );
}

interface Props {
  game: GameView;
  seat: string;
  quest: QuestView;
  open: (card: string) => void;
  show: (what: "deck" | "unlocks") => void;
}

/** Where a quest stands: hearts, the tower, the deck before Rest, and who waits at the top. */
export function Standing({ game, seat, quest, open, show }: Props) {
  const lookup = useLookup();
  const { captor, stages, last_pass: last } = game;
  const next = stages[quest.passes] ?? quest.level;
  const ahead = quest.passes >= last ? "last" : next > quest.level ? "climb" : undefined;
  return (
    <div class="mq-standing">
      <button type="button" class="mq-stat" onClick={() => open(quest.maiden)}>
        <Art card={quest.maiden} />
        <span>
          <b key={quest.hearts} class="mq-beat" data-view={`quests.${seat}.hearts`}>
            <Token icon="heart" /> {quest.hearts}
          </b>
          <small class="mq-roomy">{lookup.name(quest.maiden)}</small>
        </span>
      </button>
      <div class="mq-stat" data-term="term.level">
        <Tower level={quest.level} />
        <span>
          <b key={quest.level} class="mq-beat" data-view={`quests.${seat}.level`}>
            {lookup.say("level", { level: quest.level })}
          </b>
          <small data-term="term.pass">
            {lookup.say("pass", { passes: quest.passes, next, variant: ahead })}
          </small>
        </span>
      </div>
      <button type="button" class="mq-stat" onClick={() => show("deck")}>
        <CardBack key={quest.passes} />
        <span>
          <b data-view={`quests.${seat}.before_rest`}>
            {lookup.say("before_rest", { count: quest.before_rest })}
          </b>
          <small>{lookup.say("deck.open")}</small>
        </span>
      </button>
      {captor && (
        <button type="button" class="mq-stat" onClick={() => open(captor)}>
          <Art card={captor} />
          <span class="mq-roomy">
            <b>{lookup.name(captor)}</b>
            <small>{lookup.texts.say(`option.difficulty.${game.difficulty}`)}</small>
          </span>
        </button>
      )}
      {game.unlocks && (
        <button type="button" class="mq-stat" onClick={() => show("unlocks")}>
          <Icon name="lock" />
          <b class="mq-roomy">{lookup.say("unlocks")}</b>
        </button>
      )}
    </div>
  );
}

interface RivalsProps {
  game: GameView;
  over: boolean;
  watched: string;
  onWatch: (seat: string) => void;
}

/** Everyone's progress. Choosing one lays her quest on the table. */
export function Rivals({ game, over, watched, onWatch }: RivalsProps) {
  const lookup = useLookup();
  return (
    <ul
      class={`mq-rivals ${game.seats.length > 2 ? "crowded" : ""}`}
      aria-label={lookup.texts.say(`option.mode.${game.mode}`)}
    >
      {Object.entries(game.quests).map(([seat, quest]) => {
        const { ending, level, passes } = quest;
        const encounter = over ? undefined : quest.encounter;
        const doing = ending
          ? lookup.texts.say(`ending.${ending}`)
          : encounter?.call
            ? lookup.call(encounter.call)
            : encounter?.helping
              ? lookup.say("helping", { seat: encounter.helping })
              : encounter && lookup.name(encounter.card);
        return (
          <li key={seat}>
            <button
              type="button"
              class={`mq-rival ${quest.status}`}
              aria-pressed={seat === watched}
              onClick={() => onWatch(seat)}
            >
              <Art card={quest.maiden} />
              <span class="grow">
                <b>
                  <Name>{lookup.texts.names[seat]}</Name>
                </b>
                <small data-view={`quests.${seat}.hearts`}>
                  <Token icon="heart" />
                  {quest.hearts} · <span>{lookup.say("progress", { level, passes })}</span>
                </small>
                <small class={ending ? "" : encounter?.call ? "calling" : "mq-roomy"}>{doing}</small>
              </span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
