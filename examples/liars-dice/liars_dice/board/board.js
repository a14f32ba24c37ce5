export default function ({ h, useEffect, useState, choicesOf, offers, Button, Die, Name }) {
  const dice = (faces) => faces.map((face) => h(Die, { face }));

  function Cup({ name, faces, count, asked, texts }) {
    const hidden = Array.from({ length: count }, () => h("span", { class: "liars-hidden" }));
    const label = texts.say("board.hidden", { count });
    return h(
      "li",
      { class: asked ? "liars-cup liars-asked" : "liars-cup" },
      h("b", null, h(Name, null, name)),
      faces ? h("div", null, dice(faces)) : h("div", { role: "img", "aria-label": label }, hidden),
    );
  }

  function Board({ game, view, texts, prompt, act, hint }) {
    const nameOf = (seat) => view.room.members[seat].name;
    const cups = Object.entries(game.dice_left).map(([seat, count]) =>
      h(Cup, { name: nameOf(seat), faces: game.cups[seat], count, asked: seat === game.turn, texts }),
    );
    const shown = Object.entries(game.shown).map(([seat, faces]) =>
      h(Cup, { name: nameOf(seat), faces, texts }),
    );

    // The prompt lists the legal bids, so the board need not know what a raise is.
    const bids = choicesOf(prompt, { kind: "bid" });
    const [face, setFace] = useState();
    const chosen = bids.find((choice) => choice.do.face === face) ?? bids[0];
    useEffect(() => setFace(hint?.face), [hint, prompt?.id]);

    const faceButton = (choice) => {
      const look = { label: texts.choice(choice), pressed: choice === chosen };
      return h(Button, { ...look, onClick: () => setFace(choice.do.face) }, dice([choice.do.face]));
    };
    const answer = (action, label, look) => {
      const hinted = offers({ do: action }, hint) ? " hinted" : "";
      return h(Button, { class: look + hinted, "data-act": true, onClick: () => act(action) }, label);
    };
    const countButton = (count) => answer({ ...chosen.do, count }, count, "small");
    const [challenge] = choicesOf(prompt, { kind: "challenge" });

    return h(
      "div",
      { class: "liars-table" },
      h("ul", null, cups),
      game.bid && h("h2", null, texts.say("board.bid", game.bid), dice([game.bid.face])),
      challenge && answer(challenge.do, texts.choice(challenge), "primary"),
      chosen && [
        h("div", { class: "liars-faces" }, bids.map(faceButton)),
        h("h3", null, texts.say("board.count", chosen.do)),
        h("div", { class: "liars-counts" }, chosen.pick.count.map(countButton)),
      ],
      shown.length > 0 && [h("h3", null, texts.say("field.shown")), h("ul", null, shown)],
    );
  }

  return { Board };
}
