// Building the few elements that the server does not send.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function dice(faces) {
  const row = element("span", "dice", ...faces.map((face) => element("i", `die d${face}`)));
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", faces.join(" "));
  return row;
}

/** Fill a box with [label, action] buttons. The same labels keep their buttons, and so a tap in progress. */
export function offer(box, answers) {
  const labels = JSON.stringify(answers.map(([label]) => label));
  if (box.dataset.labels !== labels) {
    box.dataset.labels = labels;
    box.replaceChildren(...answers.map(([label]) => element("button", "button", element("span", "clip", label))));
  }
  answers.forEach(([, action], place) => (box.children[place].onclick = action));
}

/** Setting the same text again would have a screen reader say it again. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function setStatus(text, unsure) {
  byId("status").classList.toggle("unsure", unsure);
  setText(byId("status").lastElementChild, text);
}
