// A button with data-copy puts that text on the clipboard.

document.addEventListener("click", ({ target }) => target.matches("[data-copy]") && copy(target));

async function copy(button) {
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
  } catch {
    // Plain HTTP has no clipboard, and can copy only what is selected.
    const field = Object.assign(document.createElement("textarea"), { value: button.dataset.copy, readOnly: true, className: "unseen" });
    button.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    button.focus();
    if (!copied) return;
  }
  button.textContent = gettext("Copied");
}
