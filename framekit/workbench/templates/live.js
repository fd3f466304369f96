// Keeping the page as the study stands. The server renders it; this only patches in what differs.

const page = () => document.getElementById("page");
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
const isEdited = (field) => field.value !== field.defaultValue;

function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.nodeName !== fresh.nodeName || shown.id !== fresh.id || shown.nodeName === "svg") return shown.replaceWith(fresh);
  if (shown.nodeType !== Node.ELEMENT_NODE) return void (shown.nodeValue = fresh.nodeValue);
  // A text that is being edited stays tied to the version that it was begun from.
  if (shown.matches("[data-own]") || (shown.matches("[data-with-text]") && isEdited(shown.form.text))) return;
  for (const { name } of [...shown.attributes]) if (!["open", "style"].includes(name) && !fresh.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  if (!shown.dataset?.load) patchChildren(shown, fresh);
}

function patchChildren(shown, fresh) {
  const wanted = new Set([...fresh.children].map((child) => child.id));
  const byId = new Map([...shown.children].map((child) => [child.id, child]));
  for (const child of [...shown.children]) if (child.id && !wanted.has(child.id)) child.remove();
  let at = shown.firstChild;
  for (const child of [...fresh.childNodes]) {
    // Spaces are passed over, so that an element that stays is not moved: it would lose the focus.
    while (child.id && at?.nodeType === Node.TEXT_NODE) [at] = [at.nextSibling, at.remove()];
    const old = child.id ? byId.get(child.id) : at && !at.id && at.nodeName === child.nodeName ? at : null;
    if (old && old === at) at = at.nextSibling;
    else shown.insertBefore(old ?? child, at);
    if (old) patch(old, child);
  }
  while (at) [at] = [at.nextSibling, at.remove()];
}

function show(html, { told }) {
  const fresh = parsed(html).getElementById("page");
  if (!fresh) return tell(html.startsWith("<") || !html ? "The workbench could not do that. Nothing was changed." : html);
  const [focused, messages] = [document.activeElement, document.getElementById("told")];
  messages.toggleAttribute("data-own", !told);
  patch(page(), fresh);
  if (document.activeElement !== focused) (focused.isConnected ? focused : document.getElementById(focused.id))?.focus();
  if (told) document.querySelector("[data-focus]")?.focus();
  if (page().dataset.address) history.replaceState(null, "", page().dataset.address);
  shown();
}

function shown() {
  document.dispatchEvent(new Event("shown"));
  all("[data-load]").forEach(load);
}

function tell(text) {
  const close = Object.assign(element("button", "×"), { type: "button", ariaLabel: "Close" });
  const message = element("p", "", "refused");
  close.toggleAttribute("data-dismiss");
  message.append(element("span", text), close);
  document.querySelector('#told [role="alert"]').replaceChildren(message);
}

// A slow part is fetched once at a time, and once more if the page has changed meanwhile.
async function load(part) {
  part.isWanted = true;
  if (part.isLoading) return;
  part.isLoading = true;
  try {
    while (part.isWanted && part.isConnected) {
      part.isWanted = false;
      const [version, response] = [page().dataset.version, await fetch(part.dataset.load)];
      const html = await response.text();
      if (response.ok && html !== part.html) {
        const places = all(".view", part).map((view) => [view, view.scrollLeft, view.scrollTop]);
        patchChildren(part, parsed(part.html = html).body);
        showFigures();
        places.forEach(([view, ...place]) => view.scrollTo(...place));
        document.dispatchEvent(new Event("shown"));
      }
      part.shownFor = version;
    }
  } catch {
    // The next look at the status says that the workbench is closed.
  } finally {
    part.isLoading = false;
  }
}

// Actions go to the server one after another, in the order in which they were made.

let actions = Promise.resolve();
let begun = 0;
const sending = new Set();

async function send(form, body) {
  const response = await fetch(location.href, { method: "POST", body });
  if (response.redirected) return location.assign(response.url);
  const html = await response.text();
  if (response.ok && !form.matches("[data-keep]") && !(form.matches("[data-auto]") && body.typed !== typedIn(form))) form.reset();
  if (form.id === "drop") form.reset();
  show(html, { told: true });
  if (page().dataset.address) refresh();
}

const typedIn = (form) => all("textarea, input", form).map((field) => field.value).join();

function act(form, body) {
  const mark = JSON.stringify([...body]);
  // A second key must not answer a cell that has not been seen yet.
  if (sending.has(mark) || (sending.size && form.matches("[data-once]"))) return;
  const [size, limit] = [[...body.values()].reduce((sum, one) => sum + (one.size ?? one.length), 0), form.dataset.limit];
  if (size > limit) return form.reset(), tell(`That is over the limit of ${limit / 1e6} MB, so nothing was changed.`);
  sending.add(mark);
  begun += 1;
  body.typed = typedIn(form);
  actions = actions.then(() => send(form, body)).catch(() => tell("That was not saved: the workbench does not answer. Run framekit open again."))
    .finally(() => sending.delete(mark));
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  act(event.target, new FormData(event.target, event.submitter));
});
document.addEventListener("change", ({ target }) => target.form?.matches("[data-auto]") && isEdited(target) && target.form.requestSubmit());
document.addEventListener("click", ({ target }) => target.closest("[data-dismiss]")?.parentElement.remove());

// Following other tabs, the sheets and the run

let refreshing = false;

async function refresh() {
  if (refreshing) return;
  refreshing = true;
  try {
    for (let before = -1; before !== begun;) {
      await actions;
      before = begun;
      const html = await (await fetch(location.href)).text();
      if (before === begun && !document.querySelector(".dragged")) show(html, { told: false });
    }
  } catch {
    // As for a part.
  } finally {
    refreshing = false;
  }
}

async function watch() {
  let status;
  try {
    status = await (await fetch("status")).json();
    if (status.version !== page().dataset.version && !sending.size) refresh();
  } catch {
    status = { doing: "The workbench is closed. Your decisions are saved.", progress: null };
  }
  for (const line of all("#doing, #doing-large")) {
    const [text, bar] = [line.querySelector("span"), line.querySelector("progress")];
    if (text.textContent !== status.doing) text.textContent = status.doing;
    Object.assign(bar, { hidden: status.progress === null, value: status.progress ?? 0 });
  }
  setTimeout(watch, document.hidden ? 3000 : 700);
}

addEventListener("DOMContentLoaded", () => {
  if (page().dataset.address) history.replaceState(null, "", page().dataset.address);
  shown();
  const here = document.querySelector("#top [aria-current]");
  here?.parentElement.scrollTo(here.offsetLeft - innerWidth / 3, 0);
  if (page().dataset.version) watch();
});
