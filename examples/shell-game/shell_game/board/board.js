// The page calls this function once, with its own tools. See docs/boards.md.
export default function ({ h, useState, useHappenings, choicesOf, offers, toast, Button }) {
  function Cup({ cup, label, kind, raised, pea, hinted, off, onClick }) {
    return h(
      "button",
      {
        type: "button",
        class: hinted ? "shell-cup hinted" : "shell-cup",
        "aria-label": label,
        "data-kind": kind,
        "data-raised": raised,
        "data-act": off ? undefined : true,
        "aria-disabled": off ? true : undefined,
        onClick: off ? () => toast(off) : onClick,
      },
      pea && h("span", { class: "shell-pea" }),
      h("span", { class: "shell-bowl" }, cup),
    );
  }

  function Board({ game, pack, texts, prompt, act, hint, feed }) {
    // A find ends the round at once, so only its event says where the pea was.
    const [lastLift, setLastLift] = useState();
    useHappenings(feed, ({ events, jumped }) => {
      const lift = events.findLast(({ kind }) => kind === "found" || kind === "empty");
      if (lift || jumped || events.some(({ kind }) => kind === "hidden")) setLastLift(lift);
    });

    const [ready] = choicesOf(prompt, { kind: "ready" });
    const choice = choicesOf(prompt).find(({ pick }) => pick?.cup);
    const cups = Array.from({ length: pack.cups }, (_, index) => {
      const cup = index + 1;
      const action = { ...choice?.do, cup };
      const offered = choice && offers(choice, action);
      const [raised, pea] = [game.lifted.includes(cup), game.pea === cup];
      const variant = raised ? "empty" : pea ? "pea" : undefined;
      return h(Cup, {
        key: cup,
        cup,
        label: texts.say("board.cup", { cup, variant }),
        kind: offered ? action.kind : undefined,
        raised,
        pea,
        hinted: offered && offers({ do: action }, hint),
        off: !offered && texts.say("board.off", { variant: prompt && variant }),
        onClick: () => act(action),
      });
    });

    const round = Math.min(game.played + 1, game.rounds);
    const readyLook = ready && offers(ready, hint) ? "primary hinted" : "primary";
    return h(
      "div",
      { class: "shell-table" },
      h("h2", null, texts.say("board.round", { round, rounds: game.rounds })),
      h("p", null, texts.say("board.score", { finds: game.finds, misses: game.played - game.finds })),
      h("div", { class: "shell-cups" }, cups),
      h("p", { class: "shell-news" }, lastLift && texts.event(lastLift)),
      choice && h("p", null, texts.say(`board.${choice.do.kind}`)),
      ready &&
        h(
          Button,
          { class: readyLook, "data-act": true, "data-kind": "ready", onClick: () => act(ready.do) },
          texts.choice(ready),
        ),
    );
  }

  return { Board };
}
