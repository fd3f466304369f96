// Who is answering: the name, the next speaker, earlier sittings, and files.
const nameField = byId("speaker");
// The sitting on the screen. It may hold replies that another form asked for.
let state;
// The name that its answers were given under. Another is taken only after the question "same person?".
let settledName = "";

function say(text) {
  byId("notice").textContent = text;
}

function keep() {
  store(state);
  say("");
  byId("fallback").hidden = true;
  showProgress();
}

function show() {
  nameField.value = settledName = state.speaker;
  showCards();
  const others = [...sittings.values()].filter((one) => one !== state && hasAnswers(one));
  byId("earlier").hidden = !others.length;
  byId("sittings").replaceChildren(...others.sort((one, other) => other.changed.localeCompare(one.changed)).map(sittingRow));
}

function resume(sitting) {
  addTypedWords();
  if (state && state !== sitting && !hasAnswers(state)) forget(state);
  state = remember(sitting);
  // The form opens at the sitting that was on the screen last.
  state.shown = Math.max(Date.now(), ...[...sittings.values()].map((one) => (one.shown ?? 0) + 1));
  byId("earlier").open = false;
  show();
  keep();
  scrollTo(0, 0);
}

function sittingRow(sitting) {
  const row = copyOf("sitting");
  const day = Date.parse(sitting.changed) > 1 ? sitting.changed.slice(0, 10) : "";
  const label = [sitting.speaker || "?", day, `✓ ${sitting.replies.filter(isAnswered).length}`].filter(Boolean).join(" · ");
  row.querySelector("bdi").textContent = label;
  Object.assign(row.querySelector(".resume"), { hidden: !belongsHere(sitting), onclick: () => resume(sitting) });
  row.querySelector(".download").onclick = () => download(sitting);
  row.querySelector(".remove").onclick = () => {
    if (!confirm(`${form.text.forget}: ${label}`)) return;
    forget(sitting);
    row.remove();
  };
  return row;
}

// Gives "same", "other", or "" if the question was dismissed.
function samePerson(name) {
  const dialog = byId("same");
  dialog.querySelector("bdi").textContent = name;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

function rename(name) {
  state.speaker = name;
  tick(state);
  keep();
}

const isTypedOver = () => settledName && hasAnswers(state) && nameField.value.trim() !== settledName;

async function settleName() {
  const name = nameField.value.trim();
  if (byId("same").open || name === settledName) return;
  if (isTypedOver()) {
    const answer = name && (await samePerson(settledName));
    nameField.value = settledName;
    if (!answer) return;
    if (answer === "other") resume(blank());
  }
  rename((nameField.value = settledName = name));
  const namesakes = [...sittings.values()].filter((one) => one !== state && name && spelling(one.speaker) === spelling(name));
  // A sitting whose file has gone out keeps its id, or it would vote twice.
  for (const one of state.saved ? [] : namesakes.filter(belongsHere).filter(hasAnswers)) {
    if ((await samePerson(`${one.speaker} · ${one.changed.slice(0, 10)}`)) !== "same") continue;
    addTypedWords();
    const fresh = state;
    resume(merge(one, fresh));
    forget(fresh);
    return show();
  }
}

nameField.oninput = () => isTypedOver() || rename(nameField.value.trim());
nameField.onchange = settleName;
// On some phones a tap on a button does not take the focus from the name.
addEventListener(
  "click",
  (event) => {
    if (!event.target.closest("button") || event.target.closest("dialog")) return;
    if (isTypedOver()) {
      event.stopPropagation();
      event.preventDefault();
    }
    settleName();
  },
  true,
);

// A page cannot learn whether a download arrived. So it claims nothing, erases nothing, and offers the text too.
function download(sitting) {
  sitting.saved = tick(sitting);
  store(sitting);
  const text = JSON.stringify(sitting, null, 1);
  const name = ["answers", sitting.language, sitting.speaker, sitting.saved.slice(0, 10)].join("-");
  const link = document.createElement("a");
  link.download = `${name.replace(/[^\p{L}\p{M}\p{N}-]+/gu, "_")}.json`;
  Object.assign(byId("fallback"), { hidden: false, open: false }).querySelector("textarea").value = text;
  try {
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    link.click();
    say(form.text.saved);
  } catch {
    say("");
    byId("fallback").open = true;
  }
}

byId("fallback").querySelector("textarea").onfocus = (event) => event.target.select();
byId("save").onclick = () => {
  addTypedWords();
  nameField.value = state.speaker;
  if (!nameField.reportValidity()) return;
  settledName = state.speaker;
  download(state);
};
byId("new").onclick = () => {
  addTypedWords();
  if (storageWorks || !hasAnswers(state) || confirm(form.text.replace)) resume(blank());
};
byId("open").onclick = () => byId("file").click();
byId("file").onchange = async (event) => {
  const found = parse(await event.target.files[0]?.text());
  event.target.value = "";
  if (found && belongsHere(found)) resume(found);
  else say(form.text.wrong_file);
};

// Another tab with this form would otherwise overwrite what was answered here.
addEventListener("storage", (event) => {
  const found = event.key?.startsWith(SITTING_KEY) && parse(event.newValue);
  if (found && remember(found) === state) show();
});
addEventListener("pagehide", addTypedWords);
addEventListener("beforeunload", (event) => {
  if (!storageWorks && [...sittings.values()].some(hasAnswers)) event.preventDefault();
});

const stored = [];
eachStored((found) => stored.push(found));
const byLastShown = (one, other) => (other.shown ?? 0) - (one.shown ?? 0) || other.changed.localeCompare(one.changed);
stored.sort(byLastShown).forEach(remember);
resume([...sittings.values()].find(belongsHere) ?? blank());
