import { signal } from "@preact/signals";

const SHOWN_MS = 5000;
const toasts = signal<readonly string[]>([]);

/** Says something briefly at the foot of the screen, and to a screen reader. */
export function toast(text: string): void {
  if (toasts.value.includes(text)) return;
  toasts.value = [...toasts.value.slice(-2), text];
  setTimeout(() => {
    toasts.value = toasts.value.filter((each) => each !== text);
  }, SHOWN_MS);
}

export function Toasts() {
  return (
    <div class="toasts" role="status">
      {toasts.value.map((text) => (
        <p key={text}>{text}</p>
      ))}
    </div>
  );
}
