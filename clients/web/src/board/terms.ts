/** The text `<group>_help.<id>` explains the name `<group>.<id>`: see docs/texts.md. */
import { useEffect } from "preact/hooks";
import type { Texts } from "../protocol/texts";

const CONTROLS = "button, a, summary, label, select, [role=gridcell]";

export const helpFor = (term: string, texts: Texts) => texts.say(term.replace(".", "_help."));

/** The keys of the names that the game explains. Options and bots are explained where they are chosen. */
export const termsIn = (texts: Texts) =>
  texts
    .keys("")
    .filter((key) => /^(?!option_|level_)\w+_help\./.test(key))
    .sort((one, other) => texts.place(one) - texts.place(other))
    .map((key) => key.replace("_help.", "."));

let bubble: HTMLElement | undefined;

const dismiss = () => bubble?.remove();

/** Beside the term, and not a toast, which would lie over the choices at the foot of a phone. */
function showBeside(marked: Element, text: string): void {
  dismiss();
  const { top, bottom, left } = marked.getBoundingClientRect();
  bubble = Object.assign(document.createElement("p"), { className: "term-bubble", textContent: text });
  bubble.setAttribute("role", "alert");
  bubble.style.setProperty("--left", `${left}px`);
  if (top < innerHeight / 2) bubble.style.top = `${bottom + 6}px`;
  else bubble.style.bottom = `${innerHeight - top + 6}px`;
  (marked.closest("dialog") ?? document.body).append(bubble);
}

/** A tap on an element with `data-term` says what it means, unless the tap belongs to a control. */
export function useTermTaps(texts: Texts): void {
  useEffect(() => {
    const explain = ({ target }: MouseEvent) => {
      const marked = (target as Element).closest?.("[data-term]");
      if (!marked || marked.closest(CONTROLS)) return;
      const term = marked.getAttribute("data-term") ?? "";
      showBeside(marked, texts.say("terms.entry", { name: texts.say(term), help: helpFor(term, texts) }));
    };
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("click", explain, { signal });
    for (const kind of ["pointerdown", "keydown", "wheel"])
      document.addEventListener(kind, dismiss, { signal, capture: true });
    return () => listening.abort();
  }, [texts]);
  useEffect(() => dismiss, []);
}
