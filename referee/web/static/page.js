// Follows the table by long polling, and sends the player's taps.

import { doubtAbout, nextIdea, pickWord, setText, showWhatApplies, suggestOperation } from "./composing.js";
import { addWhatWasHeard, keepDrafts, restoreDrafts } from "./drafts.js";
import { dropTake, followTake, isRecording } from "./recording.js";
import { redraw } from "./redraw.js";

const POLL_MS = 25000; // The server answers within 20 seconds.
const RETRY_MS = 1000;
const SETTLING_MS = 450;
const SECRET_MS = 6000;
const DRAFT_MS = 1500;

const main = document.getElementById("main");
const offline = document.getElementById("offline");
const sure = document.getElementById("sure");
const { page } = document.body.dataset;
const shown = () => main.firstElementChild.dataset;

let { version } = document.body.dataset;
let poll, settling, hiding, drafting, drawnAt;
let isSending = false;

function show(view) {
  const [run, number] = view.version.split(".");
  const [runShown, numberShown] = version.split(".");
  if (run && run === runShown && Number(number) <= Number(numberShown)) return;
  const { asked } = shown();
  const hadFocus = main.contains(document.activeElement);
  version = view.version;
  redraw(main, view.html);
  afterDrawing();
  if (shown().asked !== asked) questionChanged();
  if (hadFocus && !document.activeElement.offsetParent) document.getElementById("status")?.focus({ preventScroll: true });
}

function afterDrawing() {
  drawnAt = Date.now();
  restoreDrafts();
  addWhatWasHeard();
  showWhatApplies();
  followTake(post);
  document.title = "mine" in shown() ? "✦ Your move · referee" : "referee";
}

// A tap that was meant for the last question must not land on this one.
function questionChanged() {
  main.classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => main.classList.remove("settling"), SETTLING_MS);
  unsay();
  const isTyping = document.activeElement.matches("textarea, [type=text]") && document.activeElement.offsetParent;
  if ("mine" in shown() && !isTyping) scrollTo({ top: 0 });
}

// A phone that wakes may hold a dead request, so it always starts afresh. A hidden tab holds none, unless it
// has to know when to stop recording.
async function follow() {
  poll?.abort();
  if (document.hidden && !isRecording()) return;
  const own = (poll = new AbortController());
  for (let since = ""; version && !own.signal.aborted && (!document.hidden || isRecording()); ) {
    const asking = new AbortController();
    const giveUp = () => asking.abort();
    const timer = setTimeout(giveUp, since ? POLL_MS : 5 * RETRY_MS);
    own.signal.addEventListener("abort", giveUp);
    try {
      const response = await fetch(`/view?${new URLSearchParams({ page, since })}`, { signal: asking.signal });
      show(await response.json());
      offline.hidden = true;
      since = version;
    } catch {
      if (own.signal.aborted) return;
      offline.hidden = false;
      dropTake(); // Nobody could stop it.
      since = "";
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
    } finally {
      clearTimeout(timer);
      own.signal.removeEventListener("abort", giveUp);
    }
  }
}

async function post(path, body) {
  try {
    const response = await fetch(`${path}${path.includes("?") ? "&" : "?"}page=${page}`, { method: "POST", body });
    if (response.status === 413) return { refusal: "That is too long for the table. Shorten it." };
    return response.ok ? await response.json() : { refusal: await response.text() };
  } catch {
    return { refusal: "That did not reach the table. What you typed is kept: try again in a moment." };
  }
}

async function send(form, path, body) {
  const before = shown().asked;
  isSending = true;
  main.setAttribute("aria-busy", "true");
  unsay();
  const answer = await post(path, body);
  isSending = false;
  main.removeAttribute("aria-busy");
  if (!answer.refusal && "clears" in form.dataset) {
    form.reset();
    keepDrafts(form);
  }
  if (answer.html) show(answer);
  if (answer.refusal || answer.note) say(form, answer.refusal ?? answer.note, answer.refusal ? "refusal" : "note");
  else if (shown().asked !== before) scrollTo({ top: 0 });
}

// Words for this player alone, beside the form that they answer.
function say(form, text, kind) {
  const said = Object.assign(document.createElement("p"), { className: kind, textContent: text });
  said.setAttribute("role", "alert");
  said.dataset.local = "";
  const beside = form?.offsetParent ? (form.parentElement.closest(".buttons") ?? form) : main.querySelector("h2");
  beside.after(said);
  said.scrollIntoView({ block: "nearest" });
}

function unsay() {
  main.querySelectorAll("[data-local]").forEach((said) => said.remove());
}

function isSure(question) {
  sure.firstElementChild.textContent = question;
  sure.returnValue = "";
  sure.showModal();
  sure.classList.add("settling");
  setTimeout(() => sure.classList.remove("settling"), SETTLING_MS);
  return new Promise((decide) => sure.addEventListener("close", () => decide(sure.returnValue), { once: true }));
}

function bodyOf(form, action) {
  return new URLSearchParams([...new FormData(form), ["do", action], ["at", shown().at ?? ""]]);
}

async function enter(form, code) {
  const { refusal } = await post("/enter", new URLSearchParams({ code }));
  if (refusal) return say(form, refusal, "refusal");
  version ||= "unknown.0";
  follow();
}

// The code comes in the fragment, and must not stay in the address bar.
function readFragment() {
  const fragment = location.hash.slice(1);
  history.replaceState(history.state, "", location.pathname);
  const drawer = document.getElementById(fragment);
  if (drawer?.matches("details")) drawer.open = true;
  else if (fragment) enter(null, fragment);
}

function hideSecrets() {
  document.getElementById("secret")?.removeAttribute("open");
}

function wake() {
  hideSecrets();
  follow();
  if (page === "screen" && !document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

main.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const button = event.submitter ?? form.querySelector("[name=do]");
  if (isSending || sure.open) return;
  if (button.value === "enter") return enter(form, form.elements.code.value);
  clearTimeout(drafting);
  keepDrafts(form);
  const body = bodyOf(form, button.value); // Taken now, so that it names the question which the player saw.
  const question = doubtAbout(form, button);
  if (!question || (await isSure(question))) send(form, "/do", body);
});

main.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (target.type === "file") {
    const [book] = target.files;
    return book && send(form, `/book?${new URLSearchParams({ name: book.name })}`, book);
  }
  if (target.name === "word" && "size" in form.dataset) suggestOperation(form);
  showWhatApplies();
  keepDrafts(form);
  if ("draft" in target.dataset) {
    clearTimeout(drafting);
    drafting = setTimeout(() => post("/do", bodyOf(form, "draft")), DRAFT_MS);
  }
});

// Enter goes on to an empty field of the same move or scene, before it sends anything.
main.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.target.type !== "text") return;
  const fields = [...event.target.form.querySelectorAll("[type=text], textarea")].filter((field) => field.offsetParent);
  const next = fields.slice(fields.indexOf(event.target) + 1).find((field) => !field.value || field.matches("textarea"));
  if (next) {
    event.preventDefault();
    next.focus();
  }
});

main.addEventListener("click", ({ target }) => {
  if (target.matches("[data-pick]")) pickWord(target);
  if (target.matches("[data-idea]")) nextIdea(target);
  if (target.closest("#secret")) {
    clearTimeout(hiding);
    hiding = setTimeout(hideSecrets, SECRET_MS);
  }
  if (page === "seat" && !history.state) history.pushState("seated", ""); // So that a swipe from the edge stays here.
});

sure.addEventListener("click", ({ target }) => target.matches("button") && sure.close(target.value));

setInterval(() => {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const gone = "runs" in clock.dataset ? (Date.now() - drawnAt) / 1000 : 0;
  const left = Math.max(Math.round(clock.dataset.seconds - gone), 0);
  setText(clock, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
}, 250);

document.addEventListener("visibilitychange", wake);
addEventListener("pageshow", wake);
addEventListener("online", follow);
addEventListener("hashchange", readFragment);
afterDrawing();
readFragment();
