"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Everything from the data enters the page as text.
function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

// A cell's evidence

const panel = document.getElementById("evidence");
const BASES = {
  speaker: "says a speaker", stated: "says a published table", decided: "decided by the linguist", attested: "by the corpus",
  estimated: "by an estimate from the corpus", inferred: "by inference",
};

function describe(said) {
  const block = element("div", "", "said");
  const unknown = said.guess === undefined ? "Unknown" : `Unknown: only a guess of ${said.guess ? "yes" : "no"}`;
  const answer = said.answer === undefined ? unknown : `${said.answer ? "Yes" : "No"}, ${BASES[said.basis] ?? said.basis}`;
  block.append(element("b", answer));
  if (said.count !== undefined) {
    const ratio = said.score > 0 ? `, ${Number((2 ** said.score).toPrecision(2)).toLocaleString("en")} times as often as by chance` : "";
    const times = said.count === 1 ? "once" : `${said.count} times`;
    block.append(element("p", said.count ? `The phrase occurs ${times}${ratio}.` : "The phrase itself was not found."));
  }
  if (said.example) block.append(element("q", said.example));
  if (said.comment) block.append(element("p", said.comment));
  if (said.source && said.basis !== "decided") block.append(element("p", `Source: ${said.source}`, "aside"));
  return block;
}

function closeEvidence() {
  all("[data-cell][aria-expanded]").forEach((cell) => cell.removeAttribute("aria-expanded"));
  panel.hidden = true;
}

function showEvidence(cell) {
  const [language, form, noun, context, look, evidence] = JSON.parse(cell.dataset.cell);
  closeEvidence();
  cell.setAttribute("aria-expanded", "true");
  const standing = look.startsWith("unknown") ? "it stays unknown" : `${look.split(" ")[0]} stands`;
  panel.lastElementChild.replaceChildren(
    element("h3", noun ? `${form} + ${noun}` : form),
    element("p", `${language}, for ${context}`, "aside"),
    ...(look.endsWith("disputed") ? [element("p", `The sources disagree, and ${standing}.`, "obstacle")] : []),
    ...(evidence.length ? evidence : [{ comment: "Nobody has been asked." }]).map(describe),
  );
  panel.hidden = false;
}

document.addEventListener("click", ({ target }) => {
  const cell = target.closest("[data-cell]");
  if (cell) showEvidence(cell);
  else if (!panel.contains(target) || target.closest("button")) closeEvidence();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeEvidence());

// Lighting up a language or a word, in the lattice and the map at once

function lightUp(chip) {
  const { language, form } = chip.dataset;
  const on = chip.getAttribute("aria-pressed") !== "true";
  for (const other of all(".chips button")) {
    other.setAttribute("aria-pressed", on && other.dataset.language === language && other.dataset.form === form);
  }
  for (const view of all(".view")) {
    const chosen = JSON.parse(view.dataset.ids).filter((word) => word[0] === language && (form === undefined || word[1] === form));
    const ids = new Set(on ? chosen.flatMap((word) => word[2]) : []);
    view.classList.toggle("lighting", on);
    all("g[id]", view).forEach((group) => group.classList.toggle("lit", ids.has(group.id)));
  }
}

all(".chips button").forEach((chip) => chip.addEventListener("click", () => lightUp(chip)));

// Zooming and dragging

function makeZoomable(figure) {
  const view = figure.querySelector(".view");
  const svg = view.querySelector("svg");
  let scale = 1;

  function zoomTo(wanted, x = view.clientWidth / 2, y = view.clientHeight / 2) {
    const before = svg.getBoundingClientRect();
    const corner = view.getBoundingClientRect();
    const across = (corner.left + x - before.left) / before.width;
    const down = (corner.top + y - before.top) / before.height;
    scale = Math.min(12, Math.max(0.4, wanted));
    // The frame keeps its height, so that the page does not jump.
    view.style.height = scale === 1 ? "" : `${Math.max(view.offsetHeight, innerHeight * 0.6)}px`;
    svg.style.width = `${Math.min(view.clientWidth, svg.viewBox.baseVal.width * 1.5) * scale}px`;
    const after = svg.getBoundingClientRect();
    view.scrollTo(across * after.width - x, down * after.height - y);
  }

  for (const button of all("[data-zoom]", figure)) {
    // The buttons are at the top, so that is the part in sight.
    const next = () => ({ in: scale * 1.4, out: scale / 1.4, fit: 1 })[button.dataset.zoom];
    button.addEventListener("click", () => zoomTo(next(), undefined, 0));
  }
  view.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const corner = view.getBoundingClientRect();
    const turn = Math.max(-30, Math.min(30, event.deltaY));
    zoomTo(scale * Math.exp(-turn / 120), event.clientX - corner.left, event.clientY - corner.top);
  }, { passive: false });
  view.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1 && svg.contains(event.target)) view.scrollBy(-event.movementX, -event.movementY);
  });
  addEventListener("resize", () => scale === 1 && zoomTo(1));
  zoomTo(1);
}

all("figure").forEach(makeZoomable);

// A figure as PNG, drawn from the SVG that is offered beside it

async function savePng(button) {
  const image = Object.assign(new Image(), { src: button.previousElementSibling.href });
  await image.decode();
  const scale = Math.min(2.5, 4000 / Math.sqrt(image.width * image.height));
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => Object.assign(element("a", ""), { download: button.dataset.png, href: URL.createObjectURL(png) }).click());
}

all("[data-png]").forEach((button) => button.addEventListener("click", () => savePng(button)));

// The section in sight

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    document.querySelector(`nav [href="#${target.id}"]`).toggleAttribute("aria-current", isIntersecting);
  }
}, { rootMargin: "-25% 0px -74% 0px" });
all("section").forEach((section) => watcher.observe(section));
