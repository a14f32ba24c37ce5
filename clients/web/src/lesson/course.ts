/** The lessons of all games in order, and which of them were finished on this device. */
import { stored } from "../device/storage";
import type { GameFacts, LessonFacts } from "../protocol/types";

export interface Listed extends LessonFacts {
  game: string;
  finished: boolean;
}

const finished = stored<readonly string[]>("lessons", []);

export function noteFinished(game: string, id: string): void {
  finished.value = [...new Set([...finished.peek(), `${game} ${id}`])];
}

export const courseOf = (games: readonly GameFacts[]): Listed[] =>
  games.flatMap(({ id: game, lessons = [] }) =>
    lessons.map((lesson) => ({ ...lesson, game, finished: finished.value.includes(`${game} ${lesson.id}`) })),
  );
