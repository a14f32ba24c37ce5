/** The seal on every face-down card: a closed eye. */
export function Seal() {
  return (
    <svg viewBox="0 0 40 40" aria-hidden="true">
      <circle cx="20" cy="20" r="18.5" fill="#c23a22" stroke="#e2b659" stroke-width="2" />
      <path
        d="M9 17q11 12 22 0M12.5 20.5l-2.5 3.5M17.5 23l-1 4M22.5 23l1 4M27.5 20.5l2.5 3.5"
        fill="none"
        stroke="#fbf6ea"
        stroke-width="2.2"
        stroke-linecap="round"
      />
    </svg>
  );
}

/** A face-down card, as wide as its class makes it. */
export function CardBack({ class: look = "" }: { class?: string }) {
  return (
    <span class={`card-back ${look}`}>
      <Seal />
    </span>
  );
}
