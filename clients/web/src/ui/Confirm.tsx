import type { ComponentChildren } from "preact";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

interface Props {
  title: string;
  /** The words of the safe button, which has the focus, and of the one that goes ahead. */
  no: string;
  yes: string;
  onNo: () => void;
  onYes: () => void;
  children: ComponentChildren;
}

/** The second half of the double click that opened the question is no answer to it. */
export function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

/** Asks before something that cannot be undone. */
export function Confirm({ title, no, yes, onNo, onYes, children }: Props) {
  return (
    <Dialog title={title} onClose={onNo}>
      {children}
      <div class="row answers" onClickCapture={ignoreSecondClick}>
        <Button class="primary" data-act data-confirm="no" data-start-here onClick={onNo}>
          {no}
        </Button>
        <Button class="danger" data-act data-confirm="yes" onClick={onYes}>
          {yes}
        </Button>
      </div>
    </Dialog>
  );
}
