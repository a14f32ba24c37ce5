import "../styles/token.css";
import { useLookup } from "../lookup";

export const BASICS = ["melee", "key", "magic", "faith", "charm", "cunning"];

/** Each icon has a shape of its own as well as a colour. */
const SHAPES: Record<string, string> = {
  melee: "M20 4l-.8 4L11 16l-3-3 8-8.2zM5.5 12.5l6 6M8.5 15.5l-4 4",
  key: "M8.5 4a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zm0 1.7a2.8 2.8 0 1 1 0 5.6 2.8 2.8 0 0 1 0-5.6zM12 12l7.5 7.5M15.5 15.5L13 18M18.5 18.5L16.5 20.5",
  magic: "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
  faith: "M12 3c3 4 2.5 6.5 0 6.5S9 7 12 3zM9.5 13h5v7h-5zM6 20h12",
  charm:
    "M9.5 9.5C6 2 18 2 14.5 9.5 22 6 22 18 14.5 14.5 18 22 6 22 9.5 14.5 2 18 2 6 9.5 9.5zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  cunning:
    "M3 8q5-1.5 9 1 4-2.5 9-1c0 9-6 10-9 6.5C9 18 3 17 3 8zM7.5 9.5a2.4 2.4 0 1 0 .1 0zM16.5 9.5a2.4 2.4 0 1 0 .1 0z",
  special: "M12 4l2.4 5.4 5.6.6-4.2 3.8L17 19.5l-5-3-5 3 1.2-5.7L4 10l5.6-.6z",
  haste: "M4 6l7 6-7 6 2-6zM13 6l7 6-7 6 2-6z",
  wild: "M12 4v16M5 8l14 8M5 16l14-8M12 10a2 2 0 1 0 .1 0z",
  evade: "M5 8h11M15 5l5 3-5 3zM19 16H8M9 13l-5 3 5 3z",
  foresight: "M3 12c5-8 13-8 18 0-5 8-13 8-18 0zM12 7.8a4.2 4.2 0 1 0 .1 0zM12 11a1 1 0 1 0 .1 0z",
  upgrade: "M12 4l7 8h-5v7h-4v-7H5z",
  downgrade: "M12 20l7-8h-5V5h-4v7H5z",
  treasure: "M8 6h8l3 3H5zM6 12.5h12L12 20z",
  damage: "M12 3l1.5 6L20 6l-4 6 5 3-6 .5V21l-4-4.5L6 20l1.5-6L3 11l6-1z",
  shield: "M12 4l7 2.5c0 7-2.5 11-7 13.5-4.5-2.5-7-6.5-7-13.5z",
  heart: "M12 19C-1 10 8 1 12 9c4-8 13 1 0 10z",
  gift: "M5 11h5v8H5zM14 11h5v8h-5zM12 8L7 4v3.5zM12 8l5-4v3.5z",
  seal: "M12 4a8 8 0 1 0 .1 0zm0 1a7 7 0 1 1-.1 0zM7 7l10 10",
};

function Mark({ kind, class: look = "" }: { kind: string; class?: string }) {
  const shape = SHAPES[kind];
  if (!shape)
    return (
      <span class="mq-mark numeral" aria-hidden="true">
        <b>{kind === "double" ? "×2" : kind}</b>
      </span>
    );
  return (
    <svg
      class={`mq-mark ${BASICS.includes(kind) ? "basic" : ""} ${look}`}
      data-icon={kind}
      viewBox="0 0 24 24"
      aria-hidden="true"
    >
      <path d={shape} />
    </svg>
  );
}

/** One icon. A green one, a doubling or a seal is followed by the basic icons that it names. */
export function Token({ icon, spent }: { icon: string; spent?: boolean }) {
  const lookup = useLookup();
  const [kind = "", named] = icon.split(":");
  const name = lookup.texts.say(`icon.${icon}`);
  return (
    <span
      class={spent ? "mq-token spent" : "mq-token"}
      role="img"
      aria-label={spent ? lookup.say("spent", { name }) : name}
      title={name}
      data-term={`icon.${kind}`}
    >
      <Mark kind={kind} class={named && kind.endsWith("grade") ? "green" : ""} />
      {named?.split("/").map((basic) => (
        <Mark key={basic} kind={basic} class="named" />
      ))}
    </span>
  );
}

export function Tokens({ icons, spent = [] }: { icons: readonly string[]; spent?: readonly number[] }) {
  return (
    <span class="mq-tokens">
      {icons.map((icon, place) => (
        <Token key={place} icon={icon} spent={spent.includes(place)} />
      ))}
    </span>
  );
}
