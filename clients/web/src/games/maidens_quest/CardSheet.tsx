import "./styles/reference.css";
import { type ComponentChildren, Dialog } from "#tools";
import { Art } from "./art/Art";
import { BASICS, Token, Tokens } from "./art/Token";
import { useLookup } from "./lookup";
import type { Need, PrintedCard } from "./wire";

function Row({
  title,
  current,
  children,
}: {
  title: string;
  current?: boolean;
  children: ComponentChildren;
}) {
  return (
    <div aria-current={current}>
      <dt>{title}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function IconsOrNothing({ icons }: { icons: readonly string[] }) {
  const lookup = useLookup();
  return icons.length > 0 ? <Tokens icons={icons} /> : <span>{lookup.say("nothing")}</span>;
}

function Way({ terms }: { terms: readonly Need[] }) {
  const lookup = useLookup();
  return (
    <span class="mq-way">
      {terms.map(({ icons, need }) => (
        <span key={icons.join()}>
          {icons.length > 1 && <small>{lookup.say("any")} </small>}
          <Tokens icons={icons} /> <b>×{need}</b>
        </span>
      ))}
    </span>
  );
}

/** The icons that a card has besides those on its faces, by the label of their row. */
const extrasOf = ({ faces, challenge }: PrintedCard) => ({
  ability: faces.flatMap(({ ability }) => ability ?? []),
  fail: challenge?.fail ?? [],
  reward: challenge?.reward ?? [],
});

/** Everything printed on a card: its faces from best to worst, and what it asks and gives. */
export function CardText({ card, face }: { card: string; face?: string }) {
  const lookup = useLookup();
  const { texts } = lookup;
  const printed = lookup.card(card);
  // Beating a captor ends the quest, so its blank back is not worth a row.
  const faces = printed.section === "captors" ? [lookup.usual(card)] : printed.faces;
  const [way, ...otherWays] = printed.challenge?.ways ?? [];
  return (
    <>
      {texts.has(`blurb.${card}`) && <p class="small">{texts.say(`blurb.${card}`)}</p>}
      <dl class="mq-ladder">
        {faces.map((each) => (
          <Row key={each.face} title={texts.say(`face.${each.face}`)} current={each.face === face}>
            <IconsOrNothing icons={each.icons} />
          </Row>
        ))}
        {way && (
          <Row title={lookup.say("need")}>
            {otherWays.length > 0 ? lookup.need(card) : <Way terms={way} />}
          </Row>
        )}
        {Object.entries(extrasOf(printed)).map(
          ([label, icons]) =>
            icons.length > 0 && (
              <Row key={label} title={lookup.say(label)}>
                <Tokens icons={icons} />
              </Row>
            ),
        )}
      </dl>
      {texts.has(`unlock.${card}`) && <p class="small muted">{lookup.say("locked", { card })}</p>}
    </>
  );
}

/** Names these icons, and says what the corner icons among them do. */
export function Legend({ icons }: { icons: readonly string[] }) {
  const { texts } = useLookup();
  return (
    <ul class="mq-legend">
      {[...new Set(icons)].map((icon) => (
        <li key={icon} class={BASICS.includes(icon) ? "basic" : ""}>
          <span aria-hidden="true">
            <Token icon={icon} />
          </span>
          <p>
            <strong>{texts.say(`icon.${icon}`)}</strong>{" "}
            {!BASICS.includes(icon) && texts.say(`icon_help.${icon.split(":")[0]}`, {}, "")}
          </p>
        </li>
      ))}
    </ul>
  );
}

interface Props {
  card: string;
  face: string | undefined;
  onClose: () => void;
  /** What can be done with the card now. */
  children: ComponentChildren;
}

export function CardSheet({ card, face, onClose, children }: Props) {
  const lookup = useLookup();
  const printed = lookup.card(card);
  const icons = [...printed.faces.map((each) => each.icons), ...Object.values(extrasOf(printed))].flat();
  return (
    <Dialog title={lookup.name(card)} onClose={onClose}>
      <div class="mq-sheet">
        <Art card={card} face={face} />
        <div class="stack">
          <CardText card={card} face={face} />
        </div>
      </div>
      {children}
      <Legend
        icons={icons.toSorted((one, other) => Number(BASICS.includes(other)) - Number(BASICS.includes(one)))}
      />
    </Dialog>
  );
}
