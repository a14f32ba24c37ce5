// What a player can see and press on the page now. checks.py calls it.
async () => {
  const SMALLEST = { text: 11, button: 44, square: 36 };
  const ROUNDING = 0.05;
  const BUTTONS = "button, a.button, summary, [role=button], [role=tab], [data-act], [data-signpost]";
  // A word and then one in lower case. Names and titles have capitals, so they do not match.
  const ENGLISH = /[A-Za-z]{2,}[,:]? [a-z]{2,}/;
  const UNFILLED = /\{\w+(:[\w.]+)?\}|\bundefined\b|\bNaN\b|\[object /;

  const frame = () => new Promise(requestAnimationFrame);
  const moving = () =>
    document.querySelector(".board[aria-busy=true]") ||
    document.getAnimations().some((each) => {
      const { endTime } = each.effect.getComputedTiming();
      return each.playState === "running" && endTime < 1000;
    });
  const giveUpAt = performance.now() + 30_000;
  do await frame();
  while (moving() && performance.now() < giveUpAt);

  const faults = new Set();
  const nameOf = (element) =>
    [element.closest("[class]")?.classList[0], element.localName, ...element.classList].slice(0, 4).join(".");
  const fault = (kind, element, detail) => {
    const words = (element.getAttribute("aria-label") ?? element.textContent).trim().slice(0, 40);
    faults.add(`${kind}: ${nameOf(element)} | ${detail} "${words}"`);
  };
  // The root's opacity does not count: the sweep sets it to 0, so that nothing has to be painted.
  const faded = new Map([[document.documentElement, false]]);
  const isFaded = (element) => {
    if (!faded.has(element))
      faded.set(element, getComputedStyle(element).opacity === "0" || isFaded(element.parentElement));
    return faded.get(element);
  };
  const drawn = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(".visually-hidden") &&
    !isFaded(element);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)].filter(drawn);
  if (document.querySelector(".board[aria-busy=true]")) faults.add("stuck: board | it never stops animating");

  const scales = new Map();
  const scaleOf = (element) => {
    if (!element) return 1;
    if (!scales.has(element)) {
      const style = getComputedStyle(element);
      const inSvg = element.getScreenCTM?.();
      const { c, d } = inSvg ?? new DOMMatrix(style.transform);
      const own = Number.parseFloat(style.scale.split(" ").at(-1)) || 1;
      scales.set(element, Math.hypot(c, d) * (inSvg ? 1 : own * style.zoom * scaleOf(element.parentElement)));
    }
    return scales.get(element);
  };
  const japanese = document.documentElement.lang === "ja";
  const read = (element, text) => {
    if (element.closest("code, kbd, pre, [lang=en]:not(html)")) return;
    if (japanese && ENGLISH.test(text)) fault("English", element, text.match(ENGLISH)[0]);
    if (UNFILLED.test(text)) fault("unfilled text", element, text.match(UNFILLED)[0]);
  };
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: element } = texts.currentNode;
    if (!/[\p{L}\p{N}]/u.test(data) || element.closest("script, style, noscript")) continue;
    read(element, data);
    if (!drawn(element)) continue;
    const size = Number.parseFloat(getComputedStyle(element).fontSize) * scaleOf(element);
    if (size > 0 && size < SMALLEST.text - ROUNDING) fault("small text", element, `${size.toFixed(1)} px`);
  }
  for (const name of ["aria-label", "title", "placeholder"])
    for (const element of document.querySelectorAll(`[${name}]`)) read(element, element.getAttribute(name));

  for (const element of all(`${BUTTONS}, [data-square]`)) {
    const kind = element.matches("[data-square]") ? "square" : "button";
    const { width, height } = element.getBoundingClientRect();
    if (Math.min(width, height) < SMALLEST[kind] - ROUNDING)
      fault(`small ${kind}`, element, `${width.toFixed(1)}x${height.toFixed(1)} px`);
  }
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth)
    fault("too wide", document.body, `${document.documentElement.scrollWidth} px`);

  const middleOf = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const topAt = (element) => document.elementFromPoint(...middleOf(element));
  const inSight = (element) => element.contains(topAt(element));
  /** What lies over the element even when it is scrolled to; null if nothing does. */
  const coverOf = (element) => {
    const places = [];
    for (let box = element.parentElement; box; box = box.parentElement)
      places.push([box, box.scrollLeft, box.scrollTop]);
    element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const cover = inSight(element) ? null : (topAt(element) ?? document.documentElement);
    for (const [box, left, top] of places) box.scrollTo({ left, top, behavior: "instant" });
    return cover;
  };
  // A modal dialog is the question of the moment, and rightly covers the rest.
  const front = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document;
  const controls = all("[data-act]", front).filter((each) => !each.matches(":disabled, [aria-disabled=true]"));
  const signposts = all("[data-signpost]", front).filter(inSight);
  const room = document.querySelector(".room")?.dataset ?? {};
  const toRead = all(room.prompt ? ".question, .mq-stakes" : ".question, .ending h2", front);
  if (room.prompt && front === document && !toRead.some((each) => each.matches(".question")))
    faults.add("no question: page | a prompt is open");
  for (const element of [...toRead, ...controls].filter((each) => !inSight(each))) {
    const cover = coverOf(element);
    const over = topAt(element);
    if (cover) fault("covered", element, `by ${nameOf(cover)}`);
    else if (!signposts.length) fault("out of view", element, `no signpost${over ? `, behind ${nameOf(over)}` : ""}`);
  }

  // The sweep presses one of these next.
  window.sweptControls = [...new Set([...controls, ...signposts])];
  return {
    faults: [...faults],
    phase: room.phase,
    prompt: room.prompt ? Number(room.prompt) : null,
    controls: window.sweptControls.map((each) => ({
      name: `${nameOf(each)} "${(each.getAttribute("aria-label") ?? each.textContent).slice(0, 40)}"`,
      square: each.matches("[data-square]"),
      at: inSight(each) ? middleOf(each) : null,
    })),
    numbers: all("[data-view]").map((each) => [each.dataset.view, each.textContent]),
    heading: document.querySelector(".ending h2")?.textContent,
    verdict: document.querySelector(".ending .verdict")?.textContent,
  };
};
