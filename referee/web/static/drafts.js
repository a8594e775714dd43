// Keeps what is typed or ticked in this browser, so that a reload loses nothing. It is forgotten with the game.

const FIELDS = "input[id]:not([type=file]), textarea[id]";
const restored = new WeakSet();

const isTicked = (field) => field.type === "radio" || field.type === "checkbox";
const game = () => document.querySelector("[data-game]")?.dataset.game;

function kept() {
  try {
    const stored = JSON.parse(localStorage.getItem("drafts"));
    return stored?.game === game() ? stored.fields : {};
  } catch {
    return {}; // A private window may refuse storage.
  }
}

function store(fields) {
  try {
    if (game()) localStorage.setItem("drafts", JSON.stringify({ game: game(), fields }));
  } catch {
    // The text is still in its field.
  }
}

export function keepDrafts(form) {
  const fields = kept();
  for (const field of form.querySelectorAll(FIELDS)) fields[field.id] = isTicked(field) ? field.checked : field.value;
  store(fields);
}

export function restoreDrafts() {
  const fields = kept();
  for (const field of document.querySelectorAll(FIELDS)) {
    if (!restored.has(field) && field.id in fields) field[isTicked(field) ? "checked" : "value"] = fields[field.id];
    restored.add(field);
  }
}

// What the laptop has heard is added to the teller's scene, once.
export function addWhatWasHeard() {
  const heard = document.querySelector("[data-heard]");
  const scene = document.querySelector("[data-draft]");
  if (!heard || !scene || restored.has(heard) || kept()[heard.dataset.heard]) return;
  restored.add(heard);
  store({ ...kept(), [heard.dataset.heard]: true });
  scene.value = `${scene.value} ${heard.content.textContent}`.trim();
  scene.dispatchEvent(new Event("input", { bubbles: true }));
}
