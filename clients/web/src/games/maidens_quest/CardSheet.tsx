import "./reference.css";
import { type ComponentChildren, Dialog } from "#tools";
import { Art } from "./Art";
import { iconsIn, usePrinted } from "./printed";
import { BASICS, Token, Tokens } from "./Token";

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
  const printed = usePrinted();
  return icons.length > 0 ? <Tokens icons={icons} /> : <span>{printed.say("nothing")}</span>;
}

/** A need as the pack writes it, such as `key 3:melee/magic`. */
function Need({ written }: { written: unknown }) {
  const printed = usePrinted();
  return (
    <span class="mq-way">
      {iconsIn(written).map((term) => {
        const [count = "", named = count] = term.split(":");
        return (
          <span key={term}>
            {named.includes("/") && <small>{printed.say("any")} </small>}
            <Tokens icons={named.split("/")} /> <b>×{named === count ? 1 : count}</b>
          </span>
        );
      })}
    </span>
  );
}

/** Everything printed on a card: its faces from best to worst, and what it asks and gives. */
export function CardText({ card, face, strict }: { card: string; face?: string; strict?: boolean }) {
  const printed = usePrinted();
  const { texts } = printed;
  const table = printed.table(card);
  const need = strict && texts.has(`strict_need.${card}`) ? `strict_need.${card}` : `need.${card}`;
  return (
    <>
      {texts.has(`blurb.${card}`) && <p class="small">{texts.say(`blurb.${card}`)}</p>}
      <dl class="mq-ladder">
        {printed.faces(card).map((each) => (
          <Row key={each} title={texts.say(`face.${each}`)} current={each === face}>
            <IconsOrNothing icons={iconsIn(table[each])} />
          </Row>
        ))}
        {texts.has(need) && (
          <Row title={printed.say("need")}>
            {table.need ? <Need written={table.need} /> : texts.say(need)}
          </Row>
        )}
        {["ability", "fail", "reward"].map(
          (part) =>
            Boolean(table[part]) && (
              <Row key={part} title={printed.say(part)}>
                <Tokens icons={iconsIn(table[part])} />
              </Row>
            ),
        )}
      </dl>
      {texts.has(`unlock.${card}`) && <p class="small muted">{printed.say("locked", { card })}</p>}
    </>
  );
}

/** Names these icons, and says what the corner icons among them do. */
export function Legend({ icons }: { icons: readonly string[] }) {
  const { texts } = usePrinted();
  return (
    <ul class="mq-legend">
      {[...new Set(icons)].map((icon) => (
        <li key={icon} class={BASICS.includes(icon) ? "basic" : ""}>
          <span aria-hidden="true">
            <Token icon={icon} />
          </span>
          <p>
            <strong>{texts.say(`icon.${icon}`)}</strong>{" "}
            {texts.say(`icon_help.${icon.split(":")[0]}`, {}, "")}
          </p>
        </li>
      ))}
    </ul>
  );
}

interface Props {
  card: string;
  face: string | undefined;
  strict: boolean;
  onClose: () => void;
  /** What can be done with the card now. */
  children: ComponentChildren;
}

export function CardSheet({ card, face, strict, onClose, children }: Props) {
  const printed = usePrinted();
  const table = printed.table(card);
  const icons = [...printed.faces(card), "ability", "fail", "reward"].flatMap((part) => iconsIn(table[part]));
  return (
    <Dialog title={printed.name(card)} onClose={onClose}>
      <div class="mq-sheet">
        <Art card={card} face={face} />
        <div class="stack">
          <CardText card={card} face={face} strict={strict} />
        </div>
      </div>
      {children}
      <Legend
        icons={icons.toSorted((one, other) => Number(BASICS.includes(other)) - Number(BASICS.includes(one)))}
      />
    </Dialog>
  );
}
