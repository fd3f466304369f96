"use strict";
const byId = (id) => document.getElementById(id);
const copyOf = (id) => byId(id).content.firstElementChild.cloneNode(true);
const form = JSON.parse(byId("form").textContent);
const storageKey = `${form.format} ${form.key}`;
const givenWords = [...new Set(form.questions.flatMap((question) => question.words))];
const TEXTS = ["noun", "sentence", "comment"];

// The state is the saved file itself. It may hold replies that another form asked for.
let state;
let cards = [];

function blank() {
  const sitting = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
  const { format, format_version, language } = form;
  return { format, format_version, language, speaker: "", sitting, saved: "", changed: false, words: [], replies: [] };
}

function parse(text) {
  try {
    const found = JSON.parse(text);
    const isReply = (reply) =>
      [reply.context.name, ...TEXTS.map((key) => reply[key]), ...reply.answers.map((one) => one.word)].every(isText);
    const fits = found.format === form.format && found.format_version <= form.format_version;
    const whole = [found.speaker, found.sitting, ...found.words].every(isText) && found.replies.every(isReply);
    return fits && whole && found.language === form.language ? found : null;
  } catch {
    return null;
  }
}

function isText(value) {
  return typeof value === "string";
}

function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    byId("no-storage").hidden = false;
    return null;
  }
}

function keep(changed = true) {
  state.changed = changed;
  withStorage((storage) => storage.setItem(storageKey, JSON.stringify(state)));
  byId("notice").textContent = "";
  showProgress();
}

function showProgress() {
  const done = cards.filter(({ question, reply, element }) => {
    const answered = reply.answers.map((one) => one.word);
    return element.classList.toggle("done", answered.length > 0 && question.words.every((word) => answered.includes(word)));
  });
  byId("count").textContent = `${done.length} / ${cards.length}`;
  Object.assign(byId("progress"), { max: cards.length, value: done.length });
}

function setAnswer(reply, word, answer) {
  reply.answers = reply.answers.filter((one) => one.word !== word);
  if (answer) reply.answers.push({ word, answer });
}

function wordRow(reply, word) {
  const row = copyOf("word");
  const buttons = [...row.querySelectorAll(".choices button")];
  const answer = () => reply.answers.find((one) => one.word === word)?.answer;
  const paint = () => buttons.forEach((button) => button.setAttribute("aria-pressed", button.value === answer()));
  row.setAttribute("aria-label", word);
  row.querySelector("bdi").textContent = word;
  for (const button of buttons) {
    button.onclick = () => {
      setAnswer(reply, word, button.value === answer() ? null : button.value);
      paint();
      keep();
    };
  }
  Object.assign(row.querySelector(".remove"), { hidden: givenWords.includes(word), onclick: () => removeWord(word) });
  paint();
  return row;
}

function showWords({ question, reply, element }) {
  const added = state.words.filter((word) => !givenWords.includes(word));
  const shown = state.words.filter((word) => added.includes(word) || reply.answers.some((one) => one.word === word));
  const words = new Set([...question.words, ...shown]);
  element.querySelector(".words").replaceChildren(...[...words].map((word) => wordRow(reply, word)));
}

// Words are added and removed in every card, so the page is scrolled to keep this one where it was.
function showAllWords(element) {
  const top = element.getBoundingClientRect().top;
  cards.forEach(showWords);
  scrollBy(0, element.getBoundingClientRect().top - top);
}

function addWords(card) {
  const input = card.element.querySelector("[name=word]");
  const typed = input.value.normalize("NFC").split(/[,;]/).map((word) => word.trim().replace(/\s+/g, " ")).filter(Boolean);
  input.value = "";
  if (!typed.length) return;
  for (const word of typed) {
    const known = state.words.find((other) => other.toLowerCase() === word.toLowerCase());
    if (!known) state.words.push(word);
    setAnswer(card.reply, known ?? word, "yes");
  }
  showAllWords(card.element);
  keep();
}

function removeWord(word) {
  if (!confirm(`${form.text.remove}: ${word}`)) return;
  state.words = state.words.filter((other) => other !== word);
  state.replies.forEach((reply) => setAnswer(reply, word, null));
  showAllWords(cards.find(({ element }) => element.getBoundingClientRect().bottom > 0).element);
  keep();
}

function makeCard(question, at) {
  let reply = state.replies.find((one) => one.context.name === question.context.name);
  if (!reply) {
    reply = { context: question.context, noun: "", given_noun: "", sentence: "", comment: "", answers: [] };
    state.replies.push(reply);
  }
  // A corrected translation replaces the one kept from an earlier form, unless that one was answered or changed.
  if (reply.noun === reply.given_noun && !reply.answers.length) reply.noun = reply.given_noun = question.noun;
  const element = copyOf("question");
  const card = { question, reply, element };
  element.querySelector(".number").textContent = at + 1;
  element.querySelector("h2").textContent = question.prompt + (["", question.prompt].includes(question.noun) ? "" : ` · ${question.noun}`);
  element.querySelector(".hint").textContent = question.hint && `${form.text.hint}: ${question.hint}`;
  element.querySelector("details").open = Boolean(reply.sentence || reply.comment);
  for (const key of TEXTS) {
    const field = element.querySelector(`[name=${key}]`);
    field.value = reply[key];
    field.oninput = () => {
      reply[key] = field.value;
      keep();
    };
  }
  element.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    addWords(card);
  };
  showWords(card);
  return card;
}

function show(next) {
  state = next;
  state.words = [...new Set([...givenWords, ...state.words])];
  byId("speaker").value = state.speaker;
  cards = form.questions.map(makeCard);
  byId("questions").replaceChildren(...cards.map((card) => card.element));
  showProgress();
}

// A word that was typed but not added is an answer too.
const addTypedWords = () => cards.forEach(addWords);

function replaceWith(next) {
  addTypedWords();
  if (state.changed && !confirm(form.text.replace)) return;
  show(next);
  keep(false);
  scrollTo(0, 0);
}

byId("speaker").oninput = (event) => {
  state.speaker = event.target.value;
  keep();
};

byId("save").onclick = () => {
  addTypedWords();
  byId("speaker").value = state.speaker.trim();
  if (!byId("speaker").reportValidity()) return;
  // Later saves must sort later, even if the phone's clock was set back.
  state.saved = new Date(Math.max(Date.now(), (Date.parse(state.saved) || 0) + 1)).toISOString();
  keep(false);
  const name = ["answers", form.language, state.speaker.trim(), state.saved.slice(0, 10)].join("-");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(state, null, 1)], { type: "application/json" }));
  link.download = `${name.replace(/[^\p{L}\p{M}\p{N}-]+/gu, "_")}.json`;
  link.click();
  byId("notice").textContent = form.text.saved;
};

byId("new").onclick = () => replaceWith(blank());
byId("open").onclick = () => byId("file").click();
byId("file").onchange = async (event) => {
  const found = parse(await event.target.files[0]?.text());
  event.target.value = "";
  if (found) replaceWith(found);
  else byId("notice").textContent = form.text.wrong_file;
};

// Another tab with this form would otherwise overwrite what was answered here.
addEventListener("storage", (event) => {
  const found = event.key === storageKey && parse(event.newValue);
  if (found) show(found);
});
addEventListener("pagehide", addTypedWords);
addEventListener("beforeunload", (event) => {
  if (state.changed && !byId("no-storage").hidden) event.preventDefault();
});

show(parse(withStorage((storage) => storage.getItem(storageKey))) ?? blank());
