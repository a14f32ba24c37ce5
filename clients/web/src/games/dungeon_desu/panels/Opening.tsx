import { Name, useHappenings, useState } from "#tools";
import { Art } from "../art/Art";
import { pieceArt, shapeArt } from "../art/catalogue";
import { useTable } from "../table";
import type { Game } from "../view";
import { UnitFace } from "./faces";
import { Offer } from "./Offer";

const LINE_UPS: Record<string, string[]> = {
  heroes: ["priest", "hero", "warrior", "mage"],
  master: ["slime", "master", "dragon", "goblin"],
};

/** All that comes before the viewer may see a dungeon. */
export function Opening() {
  const { game, feed, prompt, texts, busy } = useTable();
  const [last, setLast] = useState<{ throws: Record<string, string>; tied: boolean; round: number }>();
  useHappenings<Game>(feed, ({ events, jumped }) => {
    const shown = events.filter(({ kind }) => kind === "throw_shown");
    const throws = Object.fromEntries(shown.map(({ seat, shape }) => [seat, shape]));
    const tied = events.some(({ kind }) => kind === "throw_tied");
    if (shown.length) setLast({ throws, tied, round: (last?.round ?? 0) + 1 });
    else if (jumped) setLast(undefined);
  });
  const sealed = Object.keys(game.throws).length > 0 && !(prompt && last);
  return (
    <div class="dd dd-opening" data-phase={game.phase} aria-busy={busy}>
      <h2>{texts.say(`phase.${game.phase}`)}</h2>
      <ul class="dd-hands" key={sealed ? "sealed" : last?.round}>
        {Object.entries(sealed ? game.throws : (last?.throws ?? {})).map(([seat, shape]) => (
          <li key={seat}>
            <Art of={shapeArt(shape)} />
            <b>
              <Name>{texts.names[seat]}</Name>
            </b>
            {texts.say(`shape.${shape}`)}
          </li>
        ))}
      </ul>
      {game.phase === "throw" && !sealed && last?.tied && <p>{texts.say("event.throw_tied")}</p>}
      {(game.phase === "throw" || game.phase === "side") && <Picks />}
      {game.phase === "build" && <Waiting />}
    </div>
  );
}

function Picks() {
  const { game, prompt, texts } = useTable();
  if (!prompt) return <p class="muted">{texts.say("board.waiting", { seats: game.waiting })}</p>;
  return (
    <div class="dd-picks">
      {prompt.choices.throw?.pick?.shape?.map((shape, index) => (
        <Offer
          key={shape}
          of={{ kind: "throw" }}
          picked={{ shape }}
          art={shapeArt(String(shape))}
          first={!index}
        >
          <span class="dd-word">{texts.value("shape", shape)}</span>
        </Offer>
      ))}
      {prompt.choices.side?.pick?.side?.map((side, index) => (
        <Offer
          key={side}
          of={{ kind: "side" }}
          picked={{ side }}
          class={`dd-pick-side dd-${side}`}
          first={!index}
        >
          <span class="dd-line-up">
            {LINE_UPS[String(side)]?.map((kind) => (
              <Art key={kind} of={pieceArt(kind)} />
            ))}
          </span>
          <span class="dd-word">{texts.value("side", side)}</span>
          <small>{texts.say(`board.pitch.${side}`)}</small>
        </Offer>
      ))}
    </div>
  );
}

function Waiting() {
  const { cards, texts } = useTable();
  return (
    <>
      <span class="dd-line-up dd-digging">
        {["block", "goblin", "master", "slime", "hidden"].map((kind) => (
          <Art key={kind} of={pieceArt(kind)} />
        ))}
      </span>
      <p>{texts.say("board.building")}</p>
      <div class="dd-shelf">
        {Object.entries(cards.units).map(
          ([kind, { role }]) =>
            role === "hero" && <UnitFace key={kind} kind={kind} cards={cards} texts={texts} />,
        )}
      </div>
    </>
  );
}
