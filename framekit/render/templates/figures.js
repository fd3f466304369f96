"use strict";

// Lighting up a language or a word, in all figures at once

let lit = null;

function light() {
  const chosen = (language, form) => lit !== null && language === lit.language && (lit.form === undefined || form === lit.form);
  for (const chip of all(".chips button")) {
    chip.setAttribute("aria-pressed", lit !== null && chip.dataset.language === lit.language && chip.dataset.form === lit.form);
  }
  for (const view of all(".view")) {
    const words = JSON.parse(view.dataset.ids).filter(([language, form]) => chosen(language, form));
    const [yes, unsure] = [2, 3].map((at) => new Set(words.flatMap((word) => word[at] ?? [])));
    view.classList.toggle("lighting", lit !== null);
    for (const group of all("g[id]", view)) {
      group.classList.toggle("lit", yes.has(group.id));
      group.classList.toggle("unsure", unsure.has(group.id) && !yes.has(group.id));
    }
    all("[data-form]", view).forEach((label) => label.classList.toggle("lit", chosen(label.dataset.language, label.dataset.form)));
  }
}

// Zooming and dragging. A scale is screen pixels to a point of the drawing.

const LEGIBLE = 1.1;
const scales = new Map();
const fitting = (view) => Math.min(1.5, view.clientWidth / view.firstElementChild.viewBox.baseVal.width);
const scaleOf = (view) => scales.get(view.parentElement.id) ?? Math.max(LEGIBLE, fitting(view));

function size(view) {
  const svg = view.firstElementChild;
  svg.style.width = `${Math.floor(svg.viewBox.baseVal.width * scaleOf(view))}px`;
  markOverflow(view);
}

// The point at (x, y) on the screen stays there. By default it is the middle of what is in sight.
function zoom(view, scale, x, y) {
  const box = view.getBoundingClientRect();
  const before = view.firstElementChild.getBoundingClientRect();
  x ??= box.left + view.clientWidth / 2;
  y ??= (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
  // The frame keeps its height, so that the page does not jump.
  view.style.height = `${view.offsetHeight}px`;
  scales.set(view.parentElement.id, Math.min(12, Math.max(0.1, scale)));
  size(view);
  const after = view.firstElementChild.getBoundingClientRect();
  const grown = after.width / before.width;
  view.scrollBy(after.left + (x - before.left) * grown - x, after.top + (y - before.top) * grown - y);
}

function showFigures() {
  all(".view").forEach(size);
  light();
}

// Saving a figure as it is lit

function svgAddress(name) {
  const svg = document.querySelector(`#figure-${name} svg`);
  if (!svg) return document.querySelector(`[data-svg="${name}"]`).href;
  const copy = svg.cloneNode(true);
  const copies = all("g, path, text", copy);
  copy.removeAttribute("style");
  all("g, path, text", svg).forEach((shown, at) => {
    const style = getComputedStyle(shown);
    const names = { g: ["opacity"], path: ["fill", "stroke", "stroke-width", "stroke-dasharray"], text: ["opacity", "fill"] };
    if (lit) names[shown.tagName].forEach((one) => copies[at].setAttribute(one, style.getPropertyValue(one).replaceAll("px", "")));
  });
  if (lit) {
    const note = document.createElementNS(svg.namespaceURI, "text");
    Object.entries({ x: 14, y: 10, "font-size": 8, fill: "#a84800" }).forEach((pair) => note.setAttribute(...pair));
    note.textContent = `Lit: ${lit.form ? `${lit.form} (${lit.language})` : lit.language}. Dotted: unknown. Faint: no.`;
    copy.append(note);
  }
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
}

const save = (download, href) => Object.assign(element("a", ""), { download, href }).click();

async function savePng(name) {
  const image = Object.assign(new Image(), { src: svgAddress(name) });
  await image.decode();
  const scale = Math.min(2.5, 4000 / Math.sqrt(image.width * image.height));
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => save(`${name}.png`, URL.createObjectURL(png)));
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  const { language, form, zoom: way, svg, png } = control?.dataset ?? {};
  if (control?.matches(".chips button")) {
    lit = control.getAttribute("aria-pressed") === "true" ? null : { language, form };
    light();
  } else if (way) {
    const view = control.closest("figure").querySelector(".view");
    zoom(view, { in: scaleOf(view) * 1.4, out: scaleOf(view) / 1.4, fit: fitting(view) }[way]);
    if (way === "fit") view.style.height = "";
  } else if (png) {
    savePng(png);
  } else if (svg && (!control.href || (lit && document.getElementById(`figure-${svg}`)))) {
    event.preventDefault();
    save(`${svg}.svg`, svgAddress(svg));
  }
});
document.addEventListener("wheel", (event) => {
  const view = event.target.closest?.(".view");
  if (!view || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  zoom(view, scaleOf(view) * Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 120), event.clientX, event.clientY);
}, { passive: false });
document.addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse" && event.buttons === 1) event.target.closest?.(".view svg")?.parentElement.scrollBy(-event.movementX, -event.movementY);
});
addEventListener("resize", showFigures);
showFigures();
