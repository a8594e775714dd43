// Small helps within a form. The server checks everything again.

const ONCE_A_GAME = ["invert", "transmute", "comet"];

const chosen = (form, name) => new FormData(form).get(name);
const tapped = (form) => [...form.querySelectorAll("[name=word]:checked")];

// `data-for="game:now here"` shows a part only while the field "game" has one of those values.
export function showWhatApplies() {
  for (const part of document.querySelectorAll("[data-for]")) {
    const [name, values] = part.dataset.for.split(":");
    part.hidden = !values.split(" ").includes(chosen(part.closest("form"), name));
  }
  const form = document.querySelector("[data-size]");
  if (form) setText(form.querySelector("#guide"), guide(form));
}

// After a word is tapped, picks the plainest operation that fits, unless the one that is picked could still do.
export function suggestOperation(form) {
  const words = tapped(form);
  const own = words.filter((word) => "own" in word.dataset).length;
  const fits = {
    sunder: words.length === 1 && own === 1,
    absorb: words.length <= 2,
    declare: true,
    invert: words.length === 1 && own === 1,
    transmute: words.length === 1 && own === 1,
    comet: words.length === 1 && own === 0,
  };
  if (words.length && !fits[chosen(form, "operation")]) {
    form.querySelector(`[value=${Object.keys(fits).find((name) => fits[name])}]`).checked = true;
  }
}

// What to ask before a form is sent, if anything.
export function doubtAbout(form, button) {
  const operation = button.value === "move" && chosen(form, "operation");
  if (operation === "declare") return "Declaring shows your secret to everyone, even if it is refused. Declare?";
  if (ONCE_A_GAME.includes(operation)) return `You can ${operation === "comet" ? "use a Comet" : operation} only once in a game. Do it now?`;
  return button.dataset.sure;
}

export function pickWord(button) {
  button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
  const picked = [...button.parentElement.querySelectorAll("[aria-pressed=true]")].map((word) => word.textContent);
  const phrase = picked.join(" ").replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, "");
  fill(document.getElementById(button.parentElement.dataset.picks), phrase);
}

export function nextIdea(button) {
  const field = document.getElementById(button.dataset.idea);
  const ideas = [...field.list.options].map((option) => option.value).filter((idea) => idea !== field.value);
  fill(field, ideas[Math.floor(Math.random() * ideas.length)]);
}

function guide(form) {
  const words = tapped(form).map((word) => word.dataset.text);
  const [one] = words;
  const lacking = Number(form.dataset.size) - words.length;
  const own = tapped(form).filter((word) => "own" in word.dataset).length;
  const single = (question) => (words.length === 1 && own ? question : "Tap just one word, of your own.");
  switch (chosen(form, "operation")) {
    case "sunder":
      return single(`Which two things make up or define “${one}”?`);
    case "absorb":
      return words.length === 2 && own ? `What do “${one}” and “${words[1]}” make?` : "Tap two words. One must be yours.";
    case "invert":
      return single(`What is the opposite of “${one}”?`);
    case "transmute":
      return single(`What is like “${one}”, but bigger or smaller?`);
    case "comet":
      return words.length === 1 && !own ? `Take “${one}” for your own sheet.` : "Tap one word of another player's.";
    case "declare":
      return lacking > 0 ? `Tap the words that make up your secret: ${lacking} more.` : `Declare ${words.join(", ")}.`;
    default:
      return "Tap a word, and what to do with it.";
  }
}

function fill(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
