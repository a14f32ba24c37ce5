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

/** The ids of the open dialogs. The last lies over everything else, so it is the one to show the toasts. */
export const openDialogs = signal<readonly string[]>([]);

export function Toasts({ dialog }: { dialog?: string }) {
  const shown = openDialogs.value.at(-1) === dialog ? toasts.value : [];
  if (dialog && shown.length === 0) return null;
  return (
    <div class="toasts" role={dialog ? "alert" : "status"}>
      {shown.map((text) => (
        <p key={text}>{text}</p>
      ))}
    </div>
  );
}
