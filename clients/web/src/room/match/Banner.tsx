import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../../device/settings";
import { ROOT } from "../../protocol/addresses";
import { choicesOf, offers } from "../../protocol/choices";
import { Button } from "../../ui/Button";
import { dialogNote } from "../../ui/Dialog";
import { Ends } from "../../ui/Ends";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import type { InRoom } from "../in-room";
import type { LiveRoom } from "../live-room";
import { BackToBoard } from "./BackToBoard";
import { Claims } from "./Claims";
import { Clock } from "./Clock";
import { Deadline } from "./Deadline";

export function Offline({ live }: { live: LiveRoom }) {
  if (live.online.value) return null;
  return (
    <p class="notice offline" role="alert">
      <Icon name="warning" />
      {t(live.busy.value ? "web.offline.holding" : "web.offline")}
    </p>
  );
}

function Suggestion({ live, view: { prompt }, texts }: InRoom) {
  const hint = live.hint.value;
  const choice = hint?.prompt === prompt?.id && choicesOf(prompt).find((each) => offers(each, hint?.action));
  const reason = choice && hint?.reason ? texts.say(`hint.${hint.reason.kind}`, hint.reason, "") : "";
  useLayoutEffect(() => {
    if (!reason) return;
    // A board may show the hint in a dialog, which covers this notice.
    dialogNote.value = reason;
    return () => {
      dialogNote.value = "";
    };
  }, [reason]);
  if (!hint || !choice) return null;
  const picks = Object.keys(choice.pick ?? {}).map((field) => texts.value(field, hint.action[field]));
  return (
    <div class="notice suggestion">
      <Icon name="hint" />
      <p class="grow" role="alert">
        {t("web.hint.is", { action: [texts.choice(choice), ...picks].join(" → ") })} <Ends choice={choice} />
        {reason && <small class="reason"> {reason}</small>}
      </p>
      <Button class="small" onClick={() => live.act(hint.prompt, hint.action)}>
        {t("web.hint.play")}
      </Button>
    </div>
  );
}

/** For whom and for what a viewer waits, and whether she is free to go. */
function waitingWords({ live, view: { room, waiting, finished, outcome }, texts }: InRoom): string {
  if (outcome) return t("web.turn.last");
  const wait = waiting ? texts.say(`waiting.${waiting.kind}`, waiting, "") : "";
  const named = wait ? [live.seat, waiting?.seat, waiting?.seats].flat() : [live.seat];
  const names = (room.asked ?? []).filter((seat) => !named.includes(seat)).map((seat) => texts.names[seat]);
  const sentences = [
    finished && t("web.turn.finished"),
    live.seat && room.members[live.seat]?.resigned && t("web.turn.resigned"),
    wait,
    names.length > 0 && t("web.turn.theirs", { names }),
    Boolean(room.pace && live.seat) && !finished && t("web.slow.free_to_go"),
  ];
  return texts.sentences(sentences) || t("web.turn.nobody");
}

/** Always in sight: whose turn it is, what is asked, and the help that can be had with it. */
export function Banner({
  catchingUp,
  above,
  ...props
}: InRoom & { catchingUp: boolean; above: ComponentChildren }) {
  const { live, view, texts } = props;
  const { room, prompt, can, goal } = view;
  const done = !view.outcome && (view.finished || room.members[live.seat ?? ""]?.resigned);
  const turn = catchingUp ? "next" : prompt ? "yours" : done ? "done" : live.seat ? "wait" : "watching";
  const timed = live.seat ?? room.asked?.[0];
  const deadline = room.deadlines?.[live.seat ?? ""] ?? room.deadline;
  return (
    <div class="banner-stack">
      {above}
      <div class={turn === "yours" ? "banner yours" : "banner"}>
        <p class="question" tabIndex={-1} aria-live="polite" aria-atomic="true">
          <span class="turn">{t(`web.turn.${turn}`)}</span>{" "}
          {catchingUp ? t("web.turn.showing") : prompt ? texts.prompt(prompt) : waitingWords(props)}
        </p>
        <div class={room.clocks || deadline ? "banner-tools timed" : "banner-tools"}>
          {timed && !done && <Clock live={live} room={room} seat={timed} />}
          {deadline && !done && <Deadline at={deadline} />}
          {done && (
            <Link class="button small" to={ROOT.href}>
              {t("web.lobby.leave")}
            </Link>
          )}
          {prompt && can?.takeback && (
            <Button
              class="small"
              icon="undo"
              label={t("web.takeback")}
              onClick={(event) => live.takeBack(prompt.id, event.timeStamp)}
            >
              <span class="roomy">{t("web.takeback")}</span>
            </Button>
          )}
          {prompt && can?.hint && !props.file.random_bots && (
            <Button class="small" icon="hint" label={t("web.hint")} onClick={() => live.send({ t: "hint" })}>
              <span class="roomy">{t("web.hint")}</span>
            </Button>
          )}
        </div>
      </div>
      {room.practice && !view.lesson && <p class="practice">{t("web.review.practising")}</p>}
      {goal && <p class="goal">{texts.say(`goal.${goal.kind}`, goal, "")}</p>}
      <div class="notices">
        <Offline live={live} />
        <Suggestion {...props} />
        <Claims {...props} />
      </div>
      {prompt && <BackToBoard />}
    </div>
  );
}
