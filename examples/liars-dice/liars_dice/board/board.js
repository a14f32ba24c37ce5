export default function ({ h, choicesOf, offers, Button, Die, Name }) {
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

    const button = (action, label, look) => {
      const hinted = offers({ do: action }, hint) ? " hinted" : "";
      return h(Button, { class: look + hinted, "data-act": true, onClick: () => act(action) }, label);
    };
    // The prompt lists the legal bids, so the board need not know what a raise is.
    const bids = choicesOf(prompt, { kind: "bid" }).map((choice) => {
      const counts = choice.pick.count.map((count) => button({ ...choice.do, count }, count, "small"));
      const row = { class: "liars-bids", role: "group", "aria-label": texts.choice(choice) };
      return h("div", row, h(Die, { face: choice.do.face }), h("div", null, counts));
    });
    const [challenge] = choicesOf(prompt, { kind: "challenge" });

    return h(
      "div",
      { class: "liars-table" },
      h("ul", null, cups),
      game.bid && h("h2", null, texts.say("board.bid", game.bid), h(Die, { face: game.bid.face })),
      challenge && button(challenge.do, texts.choice(challenge), "primary"),
      bids,
      shown.length > 0 && [h("h3", null, texts.say("field.shown")), h("ul", null, shown)],
    );
  }

  return { Board };
}
