// The pad on which a winner draws a symbol: strokes of whole-numbered points.

import { toast } from "./toast.js";

const form = document.getElementById("drawing");
const pad = form.querySelector(".pad");
const { drawing, undo, clear } = form.elements;
const side = pad.viewBox.baseVal.width;
const mostPoints = Number(form.dataset.mostPoints);
const STEP = 2; // a finger that moves less than this is only trembling

let strokes = saved();
let finger = null;

function saved() {
  try {
    return JSON.parse(drawing.value).map((stroke) => stroke.map(([x, y]) => [x, y]));
  } catch {
    return [];
  }
}

function pointOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(pad.getScreenCTM().inverse());
  return [x, y].map((value) => Math.min(side - 1, Math.max(0, Math.round(value))));
}

const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);

// Drop the point whose loss bends its line the least. The ends of a stroke always stay.
function dropOnePoint() {
  let least = null;
  for (const stroke of strokes) {
    for (let at = 1; at < stroke.length - 1; at++) {
      const [a, b, c] = [stroke[at - 1], stroke[at], stroke[at + 1]];
      const detour = distance(a, b) + distance(b, c) - distance(a, c);
      if (!least || detour < least.detour) least = { stroke, at, detour };
    }
  }
  least?.stroke.splice(least.at, 1);
  return least !== null;
}

function hasRoom() {
  if (strokes.flat().length < mostPoints || dropOnePoint()) return true;
  toast(gettext("The pad is full. Undo a stroke, or save it as it is."));
  return false;
}

function show() {
  // The "h0" makes a dot of a stroke with one point.
  const path = strokes.map((stroke) => `M${stroke.flat().join(" ")}h0`).join("");
  pad.querySelector("path").setAttribute("d", path);
  pad.classList.toggle("inked", strokes.length > 0);
  undo.disabled = clear.disabled = strokes.length === 0;
  drawing.value = document.getElementById("sketch").value = JSON.stringify(strokes);
}

pad.addEventListener("pointerdown", (event) => {
  if (finger !== null || event.button !== 0 || !hasRoom()) return;
  finger = event.pointerId;
  pad.setPointerCapture(finger);
  strokes.push([pointOf(event)]);
  show();
});

pad.addEventListener("pointermove", (event) => {
  if (event.pointerId !== finger) return;
  const point = pointOf(event);
  const stroke = strokes.at(-1);
  if (distance(stroke.at(-1), point) < STEP || !hasRoom()) return;
  stroke.push(point);
  show();
});

for (const lifted of ["pointerup", "pointercancel"]) {
  pad.addEventListener(lifted, (event) => {
    if (event.pointerId === finger) finger = null;
  });
}

function keep(count) {
  strokes = strokes.slice(0, count);
  finger = null;
  show();
}

undo.addEventListener("click", () => keep(strokes.length - 1));
clear.addEventListener("click", () => keep(0));

form.hidden = false;
show();
