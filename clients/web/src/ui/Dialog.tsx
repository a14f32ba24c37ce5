import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../device/settings";
import { Button } from "./Button";
import { openDialogs, Toasts } from "./Toasts";

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** Words that a dialog repeats because it covers them, such as a lesson's caption. */
export const dialogNote = signal("");

/** Modal for as long as it is rendered. Focus starts on `[data-start-here]`, and returns on closing. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const pressedOutside = useRef(false);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("[data-start-here]")?.focus();
    openDialogs.value = [...openDialogs.value, heading];
    return () => {
      element?.close();
      openDialogs.value = openDialogs.value.filter((each) => each !== heading);
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={heading}
      onCancel={(event) => event.target === dialog.current && onClose()}
      onPointerDown={(event) => {
        pressedOutside.current = event.target === dialog.current;
      }}
      onClick={() => pressedOutside.current && onClose()}
      onKeyDown={() => {
        pressedOutside.current = false;
      }}
    >
      <div class="row">
        <h2 id={heading} class="grow">
          {title}
        </h2>
        <Button class="quiet" icon="close" label={t("web.close")} data-act data-close onClick={onClose} />
      </div>
      {dialogNote.value && <p class="dialog-note">{dialogNote.value}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="stack" tabIndex={0}>
        {children}
      </div>
      <Toasts dialog={heading} />
    </dialog>
  );
}
