import "./styles/table.css";
import {
  type Action,
  type BoardProps,
  Button,
  choicesOf,
  type GameEvent,
  Shuffling,
  Tip,
  toast,
  useHappenings,
  useLayoutEffect,
  useState,
} from "#tools";
import { CardSheet } from "./CardSheet";
import { DeckList, UnlockList } from "./Deck";
import { Gallery } from "./Fan";
import { Hand, useRoomAbove } from "./Hand";
import { Lookup, LookupContext } from "./lookup";
import { type Choice, type Controls, cardOf, inOrder, OffersOn } from "./Offers";
import { Scene } from "./Scene";
import { Rivals, Standing } from "./Standing";
import type { Event, GameView, ResolvedCards } from "./wire";

const MOST_NEWS = 4;
const NEWS: string[] = ["hurt", "gift", "rested", "helped", "searched", "result"] satisfies Event["kind"][];

/** Whether an event needs a line on the table, because the cards there do not show it. */
const isNews = ({ kind, variant }: GameEvent) =>
  NEWS.includes(kind) || (kind === "turned" && (variant === "treasure" || variant === "damage"));

export function Board({
  view,
  game,
  cards,
  texts,
  seat,
  prompt,
  act,
  hint,
  feed,
  point,
  replay,
}: BoardProps<GameView, unknown, ResolvedCards>) {
  const lookup = new Lookup(cards, texts);
  const [chosen, setChosen] = useState<string>();
  const [sheet, setSheet] = useState<string>();
  const [list, setList] = useState<"deck" | "unlocks">();
  const [news, setNews] = useState<Record<string, GameEvent[]>>({});
  const seats = Object.keys(game.quests);
  useHappenings(feed, ({ events, jumped }) => {
    const fresh: typeof news = {};
    for (const event of events) {
      if (event.kind === "point") toast(texts.event(event));
      else if (event.kind !== "chat") fresh[String(event.seat)] ??= [];
      if (isNews(event)) fresh[String(event.seat)]?.push(event);
    }
    setNews((earlier) => (jumped ? {} : { ...earlier, ...fresh }));
  });

  const watched = chosen ?? (seat && seat in game.quests ? seat : seats[0]) ?? "";
  const quest = game.quests[watched];
  const own = !quest || watched === seat;
  const answer = (action: Action) => {
    setSheet(undefined);
    act(action);
  };
  const controls: Controls = {
    choices: own ? inOrder(choicesOf(prompt) as Choice[]) : [],
    hint,
    act: answer,
    open: setSheet,
  };
  const toPick = controls.choices.flatMap((choice) => cardOf(choice) ?? []);
  const tipKey = own && prompt && `board.tip.${prompt.key}`;
  const tip = tipKey && texts.has(tipKey) && <Tip id={`maiden.${prompt.key}`}>{texts.say(tipKey)}</Tip>;
  const topic = `${quest?.encounters}/${own && prompt?.key}`;
  useLayoutEffect(() => {
    // Someone who is writing in the chat is left where she is.
    if (own && prompt && !document.activeElement?.matches("input, textarea")) scrollTo(0, 0);
  }, [topic]);
  const table = useRoomAbove();
  return (
    <LookupContext.Provider value={lookup}>
      <div class={view.outcome && !replay ? "mq" : "mq fitted"} ref={table}>
        {seats.length > 1 && <Rivals game={game} watched={watched} onWatch={setChosen} />}
        {!own && prompt && (
          <Button
            class="primary"
            icon="back"
            data-act
            data-signpost
            data-autofocus
            onClick={() => setChosen(undefined)}
          >
            {lookup.say("back")}
          </Button>
        )}
        <div class="mq-table" data-level={quest?.level}>
          {quest ? (
            <>
              <Standing game={game} seat={watched} quest={quest} open={setSheet} show={setList} />
              <Scene
                key={watched}
                quest={quest}
                controls={controls}
                topic={topic}
                tip={tip}
                news={news[watched]?.slice(-MOST_NEWS) ?? []}
                unlocks={own && view.outcome ? game.unlocks : undefined}
              />
            </>
          ) : toPick.length > 0 ? (
            <Hand topic={topic} hint={hint}>
              <Gallery cards={toPick.map((card) => lookup.usual(card))} controls={controls} />
            </Hand>
          ) : (
            <Shuffling />
          )}
        </div>
      </div>
      {list === "deck" && quest && (
        <DeckList quest={quest} open={setSheet} onClose={() => setList(undefined)} />
      )}
      {list === "unlocks" && game.unlocks && (
        <UnlockList unlocks={game.unlocks} onClose={() => setList(undefined)} />
      )}
      {sheet && (
        <CardSheet
          card={sheet}
          face={quest?.cards[sheet]}
          strict={cards.strict_difficulties.includes(game.difficulty)}
          onClose={() => setSheet(undefined)}
        >
          <OffersOn card={sheet} controls={controls} />
          {point && (
            <Button class="small" icon="pin" onClick={() => point(sheet.slice(0, 32))}>
              {lookup.say("point")}
            </Button>
          )}
        </CardSheet>
      )}
    </LookupContext.Provider>
  );
}
