const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";
const PATHS = {
  back: "M14 6l-6 6 6 6",
  book: "M12 6c-2-2-6-2-9-1v13c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v13",
  bot: "M6 8h12a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM12 8V4h2M9 12v2M15 12v2",
  bolt: "M13 3L5 14h6l-1 7 9-12h-6z",
  chat: "M4 5h16v11h-9l-5 4v-4H4z",
  check: "M5 13l4 4L19 7",
  clock: `${RING}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  crown: "M4 18h16l1-11-5 4-4-6-4 6-5-4z",
  device: "M7 3h10v18H7zM11 18h2",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  first: "M6 5v14M18 6l-7 6 7 6",
  flag: "M6 21V4h12l-3 4 3 4H6",
  forward: "M10 6l6 6-6 6",
  friends: "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM2 20c0-8 14-8 14 0M16 5c3 1 3 5 0 6M19 15c2 1 3 3 3 5",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  info: `${RING}M12 11v6M12 7.5v.01`,
  last: "M18 5v14M6 6l7 6-7 6",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  mute: "M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6",
  pause: "M8 5v14M16 5v14",
  pin: "M12 21c-9-9-7-18 0-18s9 9 0 18zM12 9v.01",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  rematch: "M4 11a8 8 0 0 1 15-3M19 3v5h-5M20 13a8 8 0 0 1-15 3M5 21v-5h5",
  send: "M4 4l17 8-17 8 3-8zM7 12h6",
  settings:
    "M4 7h8M18 7h2M4 17h2M12 17h8M15 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM9 14a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  shield: "M12 3l8 3c0 8-3 12-8 15-5-3-8-7-8-15zM9 12l2 2 4-5",
  undo: "M9 4L4 9l5 5M4 9h10a6 6 0 0 1 0 12h-3",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  warning: "M12 4l10 16H2zM12 10v4M12 17v.01",
};

export type IconName = keyof typeof PATHS;

/** Decoration only: the words beside it, or its button's label, say what it means. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg
      class="icon"
      viewBox="0 0 24 24"
      aria-hidden="true"
      fill="none"
      stroke="currentColor"
      stroke-width="1.9"
      stroke-linecap="round"
      stroke-linejoin="round"
    >
      <path d={PATHS[name]} />
    </svg>
  );
}
