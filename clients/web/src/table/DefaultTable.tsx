import "./table.css";
import { t } from "../device/settings";
import type { Texts } from "../protocol/texts";
import type { View } from "../protocol/types";
import { CardBack } from "../ui/CardBack";
import { Die } from "../ui/Die";
import { Name } from "../ui/Name";
import { type Field, type Piece, Sorter } from "./layout";

interface Props {
  view: View;
  seat: string | undefined;
  texts: Texts;
  hints: Readonly<Record<string, string>> | undefined;
}

const MOST_BACKS = 5;

/** Any game's view: the viewer's own things, then what is common, then the other players. */
export function DefaultTable({ view, seat, texts, hints }: Props) {
  const { seats = [], asked = [] } = view.room;
  const { own, common, others } = new Sorter(hints ?? {}, seats, texts).layout(view.game, seat);
  // The list of players is also the key to the pieces on a grid.
  const listed = [...others.values()].some((fields) => fields.length) || common.some(isGrid);
  return (
    <div class="default-table">
      {seat && (own.length > 0 || listed) && (
        <section class="own-things" aria-label={t("table.yours")}>
          <h2>
            <Token seat={seat} /> {t("table.yours")}
          </h2>
          <Fields fields={own} />
        </section>
      )}
      {common.length > 0 && (
        <section class="common-things" aria-label={t("table.common")}>
          <Fields fields={common} />
        </section>
      )}
      {listed && others.size > 0 && (
        <ul class="other-players" aria-label={t("table.players")}>
          {[...others].map(([other, fields]) => (
            <li key={other} aria-current={asked.includes(other)}>
              <h2>
                <Token seat={other} /> <Name>{texts.names[other] ?? other}</Name>
              </h2>
              <Fields fields={fields} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

const isGrid = ({ piece }: Field) => piece.kind === "grid";

/** A player's piece. Its number tells it apart where its colour does not. */
function Token({ seat, label }: { seat: string; label?: string }) {
  return (
    <span class="seat-token" data-piece={seat} role="img" aria-label={label} aria-hidden={!label}>
      {seat.slice(1)}
    </span>
  );
}

function Fields({ fields }: { fields: Field[] }) {
  if (!fields.length) return null;
  return (
    <dl class="things">
      {fields.map(({ label, piece }, index) => (
        <div key={`${index} ${label}`} class={`thing-${piece.kind}`}>
          <dt>{label}</dt>
          <dd>
            <Drawn piece={piece} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Drawn({ piece }: { piece: Piece }) {
  switch (piece.kind) {
    case "group":
      return <Fields fields={piece.fields} />;
    case "dice":
      return piece.faces.map((face, index) => <Die key={index} face={face} />);
    case "hand":
      return piece.cards.map((card, index) => (
        <span key={index} class={/[♥♦]/.test(card) ? "card-face red" : "card-face"}>
          {card}
        </span>
      ));
    case "backs":
      return (
        <span role="img" aria-label={t("table.face_down", { count: piece.count })}>
          {Array.from({ length: Math.min(piece.count, MOST_BACKS) }, (_, index) => (
            <CardBack key={index} />
          ))}
          <b>{piece.count}</b>
        </span>
      );
    case "grid":
      return (
        <table>
          {piece.rows.map((row, y) => (
            <tr key={y}>
              {row.map(({ text, seat }, x) => (
                <td key={x}>{seat ? <Token seat={seat} label={text} /> : text}</td>
              ))}
            </tr>
          ))}
        </table>
      );
    default:
      return <bdi>{piece.text}</bdi>;
  }
}
