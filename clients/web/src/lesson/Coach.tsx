import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { t, translated } from "../device/settings";
import { useStartRoom } from "../home/new-room";
import { ROOT } from "../protocol/addresses";
import { api } from "../protocol/api";
import type { LessonView } from "../protocol/types";
import type { InRoom } from "../room/in-room";
import { Button } from "../ui/Button";
import { dialogNote } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Link } from "../ui/Link";
import { useLoaded } from "../ui/loading";
import { courseOf, noteFinished } from "./course";
import { usePointer } from "./pointer";
import { controlFor, progress, topDialog } from "./target";

interface Props extends InRoom {
  lesson: LessonView;
  /** The board is still showing what happened. */
  animating: boolean;
}

/** A lesson's caption, its pointer and its end. */
export function Coach(props: Props) {
  const { view, lesson, animating } = props;
  useEffect(() => {
    if (lesson.done) noteFinished(view.room.game, lesson.id);
  }, [lesson.done]);
  // The next caption would give away what the board has yet to show.
  const shown = useRef(lesson);
  if (!animating) shown.current = lesson;
  const Part = shown.current.done ? Graduation : Caption;
  return <Part {...props} lesson={shown.current} />;
}

function Caption({ live, view: { prompt }, texts, lesson, animating }: Props) {
  const { point, step, steps, astray } = lesson;
  const bar = useRef<HTMLElement>(null);
  const caption = texts.say(lesson.caption);
  const choice = prompt?.choices[point?.choice ?? ""];
  const pick = point?.pick ?? {};
  const waiting = animating || live.busy.value;
  const asksFirst = live.risk.value;
  const find = () => {
    const dialog = topDialog();
    const inside = (selector: string) =>
      (dialog ?? bar.current)?.querySelector<HTMLElement>(selector) ?? undefined;
    if (waiting) return undefined;
    if (point?.retry) return inside(dialog ? "[data-close]" : "[data-retry]");
    if (!choice) return undefined;
    return asksFirst ? inside("[data-confirm=no]") : controlFor({ choice, pick });
  };
  const { control, noteId } = usePointer(find, [waiting, asksFirst, choice, point]);
  useLayoutEffect(() => {
    // What the lesson asks for needs no second thought.
    if (choice && asksFirst && progress(asksFirst.action, { choice, pick })) live.settleRisk(true);
  }, [asksFirst]);
  useLayoutEffect(() => {
    dialogNote.value = caption;
    return () => {
      dialogNote.value = "";
    };
  }, [caption]);
  const picks = Object.entries(pick).map(([field, value]) => texts.value(field, value));
  const action = choice && [texts.choice(choice), ...picks].join(" → ");
  const name = control?.getAttribute("aria-label") ?? control?.textContent;
  return (
    <section ref={bar} class="lesson-bar" data-astray={astray} aria-label={t("learn.title")}>
      <progress value={step - 1} max={steps} aria-label={t("learn.step", { step, steps })} />
      <p class="grow" aria-live="polite" aria-atomic="true">
        <b class="lesson-step">
          {step}/{steps}
        </b>{" "}
        {caption}
      </p>
      <Link class="button quiet small square" to={ROOT.href}>
        <Icon name="close" />
        <span class="visually-hidden">{t("learn.leave")}</span>
      </Link>
      {point?.retry && (
        <Button class="primary small" icon="undo" data-retry onClick={() => live.send({ t: "retry" })}>
          {t("learn.retry")}
        </Button>
      )}
      {control && !point?.retry && (
        <button type="button" class="button small lesson-skip" onClick={() => control.focus()}>
          {t("web.lesson.go_there")}
        </button>
      )}
      <p class="visually-hidden" role="status">
        {name && t("web.lesson.press", { name })}
      </p>
      <p hidden id={noteId}>
        {t("web.lesson.pointed")} {action}
      </p>
    </section>
  );
}

function Graduation({ view, texts, lesson }: Props) {
  const start = useStartRoom();
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  const course = courseOf(useLoaded("games", api.games).value ?? []);
  const here = course.findIndex(({ game, id }) => game === view.room.game && id === lesson.id);
  const next = [...course.slice(here + 1), ...course.slice(0, here)].find(({ finished }) => !finished);
  const { offer } = lesson;
  return (
    <section class="panel ending won lesson-end">
      <span class="ending-seal">
        <Icon name="check" />
      </span>
      <div class="verdict">
        <h2 ref={heading} tabIndex={-1}>
          {t("learn.done")}
        </h2>
        <p>{texts.say(lesson.caption)}</p>
      </div>
      <div class="row">
        {offer && (
          <Button class="primary" icon="play" onClick={() => start(offer)}>
            {t("learn.easy")}
          </Button>
        )}
        {next && (
          <Button icon="forward" onClick={() => start({ game: next.game, lesson: next.id })}>
            {t("web.lesson.next", { title: translated(next.title) })}
          </Button>
        )}
        <Link class="button quiet" to={ROOT.href}>
          {t("web.home")}
        </Link>
      </div>
    </section>
  );
}
