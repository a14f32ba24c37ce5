import { choicesOf } from "../../protocol/choices";
import { Choices } from "../../ui/Choices";
import type { GameBoard } from "../board";

export const maiden: GameBoard<unknown, unknown> = {
  Board: ({ prompt, texts, act, hint }) => (
    <Choices choices={choicesOf(prompt)} texts={texts} act={act} hint={hint} />
  ),
  Cover: () => null,
  Cards: () => null,
};
