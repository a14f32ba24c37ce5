// It shares the web client's storage, so the key that joins is the one that plays.
const root = new URL(document.documentElement.dataset.root, location.href);
const all = (selector) => [...document.querySelectorAll(selector)];
const unstored = {};

function read(name) {
  try {
    return JSON.parse(localStorage.getItem(`fusefuda.${name}`)) ?? unstored[name];
  } catch {
    return unstored[name];
  }
}

function write(name, value) {
  unstored[name] = value;
  try {
    localStorage.setItem(`fusefuda.${name}`, JSON.stringify(value));
  } catch {
    // The cookie still lets her in.
  }
  return value;
}

function speak(language) {
  document.documentElement.lang = language;
  for (const text of all("span[lang]")) text.hidden = text.lang !== language;
  for (const button of all("nav button")) button.hidden = button.lang === language;
}

function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_");
}

/** Gives the code of the refusal, or nothing once she is in. */
async function knock(body) {
  try {
    const answer = await fetch(new URL("club", root), { method: "POST", body: JSON.stringify(body) });
    if (!answer.ok) return (await answer.json()).error.code;
    // Without the cookie, loading the page again would lead back here for ever.
    return (await fetch(new URL("api/games", root))).status === 403 ? "cookies" : undefined;
  } catch {
    return "unavailable";
  }
}

async function knockWithOwnKey(proof) {
  const refusal = await knock({ key: read("profile") || write("profile", newKey()), ...proof });
  if (refusal !== "key_replaced") return refusal;
  const key = write("profile", read("next-profile") || newKey());
  write("next-profile", "");
  return knock({ key, ...proof });
}

/** A key that was saved from a member's device. The web client offers to join the former one to it. */
async function adopt(key) {
  if (await knock({ key })) return false;
  write("former-profiles", [...(read("former-profiles") ?? []), read("profile")].filter(Boolean));
  write("profile", key);
  write("profile-shared", true);
  return true;
}

/** `typed` is a join link or its key, a pairing link or its code, or a saved key. */
async function enter(typed) {
  const text = typed.normalize("NFKC").trim();
  const clubKey = text.match(/#club=(.*)/i)?.[1];
  if (clubKey !== undefined) return knockWithOwnKey({ club_key: clubKey });
  const code = text.match(/(?:#pair=|^(?=\w{5}-?\w{5}$))([\w-]+)/)?.[1];
  if (code) {
    const refusal = await knockWithOwnKey({ code });
    if (!refusal) history.replaceState(null, "", new URL(`#pair=${code}`, root));
    if (!refusal || text.includes("#pair=")) return refusal;
  }
  if (/^[\w-]{32}$/.test(text) && (await adopt(text))) return undefined;
  return knockWithOwnKey({ club_key: text });
}

function conclude(refusal) {
  if (!refusal) return location.reload();
  const shown = refusal === "bad_request" ? "bad_club_key" : refusal;
  const known = shown === "members_only" || document.getElementById(shown);
  for (const line of all("[role=alert] p")) line.hidden = line.id !== (known ? shown : "unavailable");
}

async function arrive() {
  const { hash, pathname, search } = location;
  if (/^#club=/i.test(hash)) history.replaceState(null, "", pathname + search);
  if (/^#(club|pair)=/i.test(hash)) conclude(await enter(hash));
  else if (read("profile")) conclude(await knockWithOwnKey({}));
}

const tags = all("nav button").map((button) => button.lang);
const wanted = [read("language"), ...navigator.languages].flatMap((tag) => [tag, String(tag).split("-")[0]]);
speak(wanted.find((tag) => tags.includes(tag)) ?? "en");
for (const button of all("nav button")) button.onclick = () => speak(write("language", button.lang));
document.querySelector("form").onsubmit = async (event) => {
  event.preventDefault();
  conclude(await enter(document.getElementById("link").value));
};
addEventListener("hashchange", arrive);
arrive();
