// Each seat is the real web client in a frame. The address keeps the room's code, so the page can be reloaded.
const POLL_MS = 400;

const form = document.querySelector("form");
const [error, state, seats] = ["error", "state", "seats"].map((id) => document.getElementById(id));
const note = document.querySelector("output");

let run;
let framed;
let refusal = "";

class Refused extends Error {}

async function ask(path, body) {
  const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Refused(answer.error.message);
  return answer;
}

function chosenOptions() {
  const { options, players } = form.elements;
  try {
    const typed = JSON.parse(options.value.normalize("NFKC").trim() || "{}");
    return { ...typed, ...(players.value && { players: Number(players.value) }) };
  } catch {
    throw new Refused('Write the options as JSON, such as {"pack": "classic"}.');
  }
}

async function newMatch() {
  const { game, bots } = form.elements;
  try {
    const table = { game: game.value, options: chosenOptions(), bots: Number(bots.value) };
    history.replaceState(null, "", `#${(await ask("/dev/rooms", table)).code}`);
    refusal = "";
  } catch (failure) {
    if (failure instanceof Refused) refusal = failure.message;
  }
}

/** JSON with each short list or map on one line. */
function laidOut(value, indent = "") {
  const flat = JSON.stringify(value, null, 1).replace(/\n */g, " ").replace(/(?<=^[[{]) | (?=[\]}]$)/g, "");
  if (typeof value !== "object" || value === null || flat.length < 24) return flat;
  const isList = Array.isArray(value);
  if (isList && value.every((item) => typeof item !== "object")) return flat;
  const lines = Object.entries(value).map(
    ([key, item]) => `${indent}  ${isList ? "" : `${JSON.stringify(key)}: `}${laidOut(item, `${indent}  `)}`,
  );
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}

function write(element, text) {
  // Writing the same text again would undo a selection.
  if (element.textContent !== text) element.textContent = text;
}

function frame([seat, src]) {
  const section = document.createElement("section");
  const title = seat.toUpperCase();
  section.append(
    Object.assign(document.createElement("h2"), { textContent: title }),
    Object.assign(document.createElement("iframe"), { title, src }),
  );
  return section;
}

async function presentTable() {
  if (!location.hash) return undefined;
  return ask(`/dev/rooms/${location.hash.slice(1)}`).catch((failure) => {
    if (!(failure instanceof Refused)) throw failure;
  });
}

async function look() {
  const status = await ask("/dev/status");
  const cause = [status.error, refusal].filter(Boolean).join("\n\n");
  write(error, cause);
  error.hidden = !cause;
  write(note, status.games.length ? "" : "Waiting for a save.");
  if (!status.games.length) return;
  let table = await presentTable();
  if (status.run !== run) {
    const { game } = form.elements;
    game.replaceChildren(...status.games.map((id) => new Option(id, id, false, id === game.value)));
    refusal = "";
    // A match keeps the pack that it began with, and its state may not fit the new rules.
    if (!table || table.old_pack) {
      await newMatch();
      table = await presentTable();
    }
    run = status.run;
  }
  if (!table) return;
  write(state, laidOut(table.state));
  if (framed === run + location.hash) return;
  framed = run + location.hash;
  seats.replaceChildren(...Object.entries(table.seats).map(frame));
}

let work = Promise.resolve();

/** One job at a time, so that a new match never begins in the middle of a look at the old one. */
function inTurn(job) {
  work = work.then(job).catch(() => write(note, "Waiting for the server…"));
  return work;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(newMatch);
});

while (true) {
  await inTurn(look);
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
