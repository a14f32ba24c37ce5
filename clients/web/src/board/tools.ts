/**
 * All that a board is given to draw with. This is public: see docs/boards.md, and add nothing lightly.
 * A shipped board imports it as `#tools`, and imports nothing else from outside its own folder.
 */
export { type Signal, signal, useSignal } from "@preact/signals";
export { type ComponentChildren, type ComponentProps, createContext, Fragment, h } from "preact";
export { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
export { reducedMotion } from "../device/settings";
export { choicesOf, offers } from "../protocol/choices";
export type { Texts } from "../protocol/texts";
export type { Action, ChoiceView, Facts, GameEvent, PromptView, View } from "../protocol/types";
export { Button } from "../ui/Button";
export { CardBack } from "../ui/CardBack";
export { Choices } from "../ui/Choices";
export { Dialog } from "../ui/Dialog";
export { Die } from "../ui/Die";
export { Ends } from "../ui/Ends";
export { Select } from "../ui/fields";
export { Icon } from "../ui/Icon";
export { Shuffling } from "../ui/loading";
export { Name } from "../ui/Name";
export { Tabs } from "../ui/Tabs";
export { Tip } from "../ui/Tip";
export { toast } from "../ui/Toasts";
export type { BoardProps, CardsProps, GameBoard } from "./contract";
export { type Happening, useHappenings } from "./feed";
export { useLogFilter } from "./log-filter";
