// A sitting is one speaker's answers, in the shape of the saved file. Each answer carries the time when it was given.
const TEXTS = ["noun", "sentence", "comment"];
const SITTING_KEY = "framekit sitting ";
// Version 1 kept one sitting for each form.
const FORM_KEY = "framekit answers ";
const sittings = new Map();
let storageWorks = true;

const isText = (value) => typeof value === "string";
const spelling = (text) => (text ?? "").toLowerCase().replaceAll("_", " ");
const idOf = (context) => spelling(context.id ?? context.name);
const replyTo = (sitting, context) => sitting.replies.find((reply) => idOf(reply.context) === idOf(context));
const isAnswered = (reply) =>
  reply.answers.some((one) => one.answer) || reply.sentence || reply.comment || reply.noun !== reply.given_noun;
const hasAnswers = (sitting) => sitting.replies.some(isAnswered);

// What happens later must sort later, even if the phone's clock was set back.
function tick(sitting) {
  return (sitting.changed = new Date(Math.max(Date.now(), (Date.parse(sitting.changed) || 0) + 1)).toISOString());
}

function blank() {
  const sitting = [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
  const { format, format_version, language } = form;
  return { format, format_version, language, speaker: "", sitting, saved: "", changed: "", words: [], replies: [] };
}

function parse(text) {
  try {
    const found = JSON.parse(text);
    const isReply = (reply) =>
      [reply.context.id ?? reply.context.name, ...TEXTS.map((key) => reply[key]), ...reply.answers.map((one) => one.word)].every(isText);
    const fits = found.format === form.format && found.format_version <= form.format_version;
    const whole = [found.speaker, found.sitting, found.language, found.saved, ...found.words].every(isText);
    return fits && whole && found.replies.every(isReply) ? withTimes(found) : null;
  } catch {
    return null;
  }
}

// Version 1 knew only when the file was saved, and whether anything had changed since.
function withTimes(sitting) {
  if (sitting.format_version > 1) return sitting;
  const time = new Date((Date.parse(sitting.saved) || 0) + (sitting.changed ? 1 : 0)).toISOString();
  for (const reply of sitting.replies) {
    reply.answers.forEach((one) => (one.time = time));
    reply.times = Object.fromEntries(TEXTS.filter((key) => reply[key] && reply[key] !== reply.given_noun).map((key) => [key, time]));
  }
  return { ...sitting, format_version: form.format_version, changed: time };
}

// Of two records of one answer, the later stands.
function merge(into, from) {
  const isLater = (one, other) => (one ?? "") > (other ?? "");
  for (const reply of from.replies) {
    const own = replyTo(into, reply.context);
    if (!own) into.replies.push(reply);
    for (const one of own ? reply.answers : []) {
      const rival = own.answers.find(({ word }) => word === one.word);
      if (!rival || isLater(one.time, rival.time)) own.answers = [...own.answers.filter((other) => other !== rival), one];
    }
    for (const key of TEXTS.filter((key) => own && isLater(reply.times?.[key], own.times?.[key]))) {
      Object.assign(own, { [key]: reply[key], times: { ...own.times, [key]: reply.times[key] } });
    }
  }
  const newest = isLater(from.changed, into.changed) ? from : into;
  const answered = into.replies.flatMap((reply) => reply.answers.filter((one) => one.answer).map((one) => one.word));
  const words = [...new Set([...newest.words, ...answered])];
  return Object.assign(into, { speaker: newest.speaker || into.speaker, changed: newest.changed, words });
}

function remember(found) {
  const known = sittings.get(found.sitting);
  if (!known) sittings.set(found.sitting, found);
  return known && known !== found ? merge(known, found) : found;
}

// A remade form may have lost, gained or reworded questions. Another questionnaire may have the same ids.
function belongsHere(sitting) {
  const contexts = form.questions.flatMap((question) => question.targets.map((target) => target.context));
  const agree = (one, other) => !one || !other || spelling(one) === spelling(other);
  const shared = contexts.filter((context) => {
    const own = replyTo(sitting, context)?.context;
    return own && ["text", "noun", "arguments"].every((key) => agree(own[key], context[key]));
  });
  return sitting.language === form.language && shared.length > 0 && 2 * shared.length >= Math.min(contexts.length, sitting.replies.length);
}

function withStorage(action) {
  try {
    action(localStorage);
  } catch {
    storageWorks = false;
    byId("no-storage").hidden = false;
  }
}

function eachStored(action) {
  withStorage((storage) => {
    for (const key of Object.keys(storage).filter((key) => key.startsWith(SITTING_KEY) || key.startsWith(FORM_KEY))) {
      const found = parse(storage.getItem(key));
      if (found) action(found, key);
    }
  });
}

function store(sitting) {
  remember(sitting);
  withStorage((storage) => storage.setItem(SITTING_KEY + sitting.sitting, JSON.stringify(sitting)));
}

function forget({ sitting }) {
  sittings.delete(sitting);
  eachStored((found, key) => found.sitting === sitting && localStorage.removeItem(key));
}
