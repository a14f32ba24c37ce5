import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../device/settings";
import { Button } from "../ui/Button";

const PACE_MS = 1100;
const KEYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface Props {
  index: number;
  last: number;
  goTo: (index: number) => void;
  /** The board is still showing this step, so playing does not go on yet. */
  waiting: boolean;
  /** A recap plays at once, and its ends are not those of the match. */
  recap?: boolean;
  children?: ComponentChildren;
}

export function Controls({ index, last, goTo, waiting, recap = false, children }: Props) {
  const atStart = index === 0 && t(recap ? "web.recap.at_start" : "web.replay.at_start");
  const atEnd = index === last && t(recap ? "web.recap.at_end" : "web.replay.at_end");
  const [playing, setPlaying] = useState(recap);
  const byHand = (wanted: number) => {
    setPlaying(false);
    goTo(wanted);
  };
  useLayoutEffect(() => {
    if (index === last) setPlaying(false);
    const timer = playing && !waiting ? setTimeout(() => goTo(index + 1), PACE_MS) : undefined;
    const key = (event: KeyboardEvent) => {
      const by = KEYS[event.key];
      const taken =
        event.defaultPrevented || event.altKey || (event.target as Element).closest("input, select, dialog");
      if (by && !taken) byHand(index + by);
    };
    addEventListener("keydown", key);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", key);
    };
  });
  const toggle = () => {
    if (index === last) goTo(0);
    setPlaying(!playing);
  };
  return (
    <div class="banner-stack">
      <div class="banner replay-controls">
        {children}
        <Button
          class="small"
          icon="first"
          label={t("web.replay.first")}
          off={atStart}
          onClick={() => byHand(0)}
        />
        <Button
          class="small"
          icon="back"
          label={t("web.replay.back")}
          off={atStart}
          onClick={() => byHand(index - 1)}
        />
        <Button
          class="small primary"
          icon={playing ? "pause" : "play"}
          label={t(playing ? "web.replay.pause" : "web.replay.play")}
          onClick={toggle}
        />
        <Button
          class="small"
          icon="forward"
          label={t("web.replay.forward")}
          off={atEnd}
          onClick={() => byHand(index + 1)}
        />
        <Button
          class="small"
          icon="last"
          label={t("web.replay.last")}
          off={atEnd}
          onClick={() => byHand(last)}
        />
        <input
          type="range"
          aria-label={t("web.replay.step")}
          min={0}
          max={last}
          value={index}
          onInput={(event) => byHand(event.currentTarget.valueAsNumber)}
        />
        <span class="count">
          {index} / {last}
        </span>
      </div>
    </div>
  );
}
