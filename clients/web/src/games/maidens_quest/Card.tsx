import "./styles/card.css";
import { Art } from "./art/Art";
import { Token, Tokens } from "./art/Token";
import { type Face, useLookup } from "./lookup";

interface Props {
  shown: Face;
  /** The encounter is over, so a card that was turned in it shows its new face. */
  settled?: boolean;
  onOpen: (card: string) => void;
}

/** A card as it lies. The styles draw it upright where there is room, and as a strip elsewhere. */
export function Card({ shown, settled, onOpen }: Props) {
  const lookup = useLookup();
  const { card, becomes, was } = shown;
  const up: Face = becomes && settled ? lookup.face(card, becomes) : shown;
  const icons = [...up.icons, ...(up.ability ?? [])];
  const turn =
    (becomes || was) && (lookup.rises(card, was ?? shown.face, becomes ?? shown.face) ? "rises" : "falls");
  const section = lookup.card(card).section;
  const faceName = (face: string) => lookup.texts.say(`face.${face}`);
  const kind =
    up.level !== undefined && up.face !== "exit"
      ? lookup.say("level", { level: up.level })
      : up.face === "front"
        ? lookup.say(`kind.${section}`)
        : faceName(up.face);
  const spoken = [
    up.grey && lookup.say("grey"),
    becomes && !settled && lookup.say("becomes", { face: becomes }),
  ];
  return (
    <button
      type="button"
      class="mq-card"
      data-card={card}
      aria-haspopup="dialog"
      onClick={() => onOpen(card)}
    >
      <span
        key={becomes ?? shown.face}
        class={`mq-face ${turn || ""} ${up.grey ? "grey" : ""} `}
        style={{ "--icons": icons.length }}
        data-section={section}
        data-face={up.face}
      >
        <Art card={card} face={up.face} />
        <span class="mq-name">{lookup.name(card)}</span>
        <span class="mq-kind">{kind}</span>
        <Tokens icons={icons} spent={settled ? [] : up.spent} />
        <span class="visually-hidden">{spoken.filter(Boolean).join(" ")}</span>
        {turn && (
          <span class="mq-turned" aria-hidden="true">
            <Token icon={turn === "rises" ? "upgrade" : "downgrade"} />
            {becomes && !settled && <span>{faceName(becomes)}</span>}
          </span>
        )}
      </span>
    </button>
  );
}

/** A card in one line. */
export function Slip({ shown, onOpen }: Omit<Props, "settled">) {
  const lookup = useLookup();
  const { card, face, level, grey } = shown;
  const note =
    level !== undefined && face !== "exit"
      ? lookup.say("level", { level })
      : !["normal", "front"].includes(face) && lookup.texts.say(`face.${face}`);
  return (
    <button
      type="button"
      class={grey ? "mq-slip grey" : "mq-slip"}
      data-face={face}
      aria-haspopup="dialog"
      onClick={() => onOpen(card)}
    >
      <Art card={card} face={face} />
      <span class="grow">
        {lookup.name(card)} {note && <small>{note}</small>}
      </span>
      <Tokens icons={shown.icons} />
    </button>
  );
}
