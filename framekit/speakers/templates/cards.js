// A card asks one thing. Twin contexts share a card, and each has its own reply in the sitting.
const givenWords = [...new Set(form.questions.flatMap((question) => question.words))];
const capitalised = (word) => word.replace(/^./u, (first) => first.toUpperCase());
let cards = [];

function answerOf(card, word) {
  return card.replies.flatMap((reply) => reply.answers).find((one) => one.word === word && one.answer)?.answer;
}

// An answer that is taken back stays, empty, so that an older save cannot bring it back.
function putAnswer(reply, answer) {
  reply.answers = [...reply.answers.filter((one) => one.word !== answer.word), { ...answer, time: tick(state) }];
}

function setAnswer(card, word, answer) {
  card.question.targets.forEach(({ context, yes_for }, at) => {
    card.replies[at].context = context;
    putAnswer(card.replies[at], { word, answer, ...(yes_for && !yes_for.includes(word) && { ambiguous: true }) });
  });
}

function wordRow(card, word) {
  const row = copyOf("word");
  const buttons = [...row.querySelectorAll(".choices button")];
  const paint = () => buttons.forEach((button) => button.setAttribute("aria-pressed", button.value === answerOf(card, word)));
  row.setAttribute("aria-label", word);
  row.querySelector("bdi").textContent = word;
  for (const button of buttons) {
    button.onclick = () => {
      setAnswer(card, word, button.value === answerOf(card, word) ? "" : button.value);
      paint();
      keep();
    };
  }
  Object.assign(row.querySelector(".remove"), { hidden: givenWords.includes(word), onclick: () => removeWord(card, word) });
  paint();
  return row;
}

function showWords(card) {
  const others = state.words.filter((word) => !givenWords.includes(word) || answerOf(card, word));
  const words = new Set([...card.question.words, ...others]);
  card.element.querySelector(".words").replaceChildren(...[...words].map((word) => wordRow(card, word)));
}

// Words are added and removed in every card, so the page is scrolled to keep this one where it was.
function showAllWords({ element }) {
  const top = element.getBoundingClientRect().top;
  cards.forEach(showWords);
  scrollBy(0, element.getBoundingClientRect().top - top);
  keep();
}

function addWords(card) {
  const input = card.element.querySelector("[name=word]");
  const typed = input.value.normalize("NFC").split(new RegExp(form.separators)).map((word) => word.trim().replace(/\s+/g, " ")).filter(Boolean);
  input.value = "";
  if (!typed.length) return;
  for (const spelt of typed) {
    const word = state.words.includes(spelt) ? spelt : (givenWords.find((given) => capitalised(given) === spelt) ?? spelt);
    if (!state.words.includes(word)) state.words.push(word);
    setAnswer(card, word, "yes");
  }
  showAllWords(card);
}

function removeWord(card, word) {
  if (!confirm(`${form.text.remove}: ${word}`)) return;
  state.words = state.words.filter((other) => other !== word);
  for (const reply of state.replies.filter(({ answers }) => answers.some((one) => one.word === word))) {
    putAnswer(reply, { word, answer: "" });
  }
  showAllWords(card);
}

function replyFor(question, context) {
  let reply = replyTo(state, context);
  if (!reply) state.replies.push((reply = { noun: "", given_noun: "", sentence: "", comment: "", answers: [] }));
  // A remade form's wording and translation replace the earlier ones, unless those were answered.
  if (!isAnswered(reply)) Object.assign(reply, { context, noun: question.noun, given_noun: question.noun });
  return reply;
}

function makeCard(question, at) {
  const element = copyOf("question");
  const card = { question, element, replies: question.targets.map(({ context }) => replyFor(question, context)) };
  element.dir = question.right_to_left ? "rtl" : "ltr";
  element.querySelector(".number").textContent = at + 1;
  element.querySelector("h2").textContent = question.prompt + (["", question.prompt].includes(question.noun) ? "" : ` · ${question.noun}`);
  element.querySelector(".hint").textContent = question.hint && `${form.text.hint}: ${question.hint}`;
  element.querySelector("details").open = card.replies.some((reply) => reply.sentence || reply.comment);
  for (const key of TEXTS) {
    const field = element.querySelector(`[name=${key}]`);
    field.value = card.replies.find((reply) => reply[key])?.[key] ?? "";
    field.oninput = () => {
      card.replies.forEach((reply) => Object.assign(reply, { [key]: field.value, times: { ...reply.times, [key]: tick(state) } }));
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

function showCards() {
  state.words = [...new Set([...givenWords, ...state.words])];
  cards = form.questions.map(makeCard);
  byId("questions").replaceChildren(...cards.map((card) => card.element));
  showProgress();
}

function showProgress() {
  const done = cards.filter((card) => {
    const answered = (word) => answerOf(card, word);
    return card.element.classList.toggle("done", state.words.some(answered) && card.question.words.every(answered));
  });
  byId("count").textContent = `${done.length} / ${cards.length}`;
  Object.assign(byId("progress"), { max: cards.length, value: done.length });
}

// A word that was typed but not added is an answer too.
const addTypedWords = () => cards.forEach(addWords);
