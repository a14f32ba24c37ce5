import "./lesson.css";
import { heldSeats } from "../device/seats";
import { t, translated } from "../device/settings";
import { useStartRoom } from "../home/new-room";
import type { GameFacts } from "../protocol/types";
import { Button } from "../ui/Button";
import { courseOf } from "./course";

/** Whether the lessons come before all else: until this device has sat at a real match, or finished them. */
export const isNewcomer = (games: readonly GameFacts[]) =>
  heldSeats.value.every(({ practice }) => practice) && courseOf(games).some(({ finished }) => !finished);

export function Learn({ games }: { games: readonly GameFacts[] }) {
  const start = useStartRoom();
  const course = courseOf(games);
  const next = isNewcomer(games) && course.find(({ finished }) => !finished);
  if (course.length === 0) return null;
  return (
    <section class="panel stack learn">
      <h2>{t("learn.title")}</h2>
      <div class="lessons">
        {course.map((lesson) => (
          <Button
            key={lesson.game + lesson.id}
            class={lesson === next ? "primary" : ""}
            icon={lesson.finished ? "check" : "play"}
            data-lesson={lesson.id}
            onClick={() => start({ game: lesson.game, lesson: lesson.id })}
          >
            <span>
              {translated(lesson.title)}{" "}
              {lesson.finished && <span class="badge good">{t("learn.finished")}</span>}
              {next && <small>{translated(lesson.summary)}</small>}
            </span>
          </Button>
        ))}
      </div>
    </section>
  );
}
