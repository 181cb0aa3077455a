// Small helps on the pages round a game: seat order, adding names and copying links.

function numberSeats(picker) {
  const order = picker.querySelector("[name=order]");
  const boxes = [...picker.querySelectorAll("[name=players]")];
  const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
  const seats = [...new Set([...order.value.split(" "), ...ticked])].filter((id) => ticked.includes(id));
  order.value = seats.join(" ");
  for (const box of boxes) {
    box.nextElementSibling.textContent = seats.indexOf(box.value) + 1 || "";
    const cardName = box.form.querySelector(`[data-player="${box.value}"]`);
    if (cardName) cardName.closest(".field").hidden = !box.checked;
  }
  const start = order.form.querySelector("[data-start]");
  if (start) start.textContent = seats.length > 1 ? `Start with ${seats.length} players` : "Start";
}

async function copy(button) {
  const field = button.previousElementSibling;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    document.execCommand("copy"); // plain HTTP has no clipboard
  }
  button.textContent = "Copied";
}

const numberAll = () => document.querySelectorAll("[data-picker]").forEach(numberSeats);
for (const event of ["change", "htmx:afterSwap"]) document.addEventListener(event, numberAll);
numberAll();

document.addEventListener("click", ({ target }) => target.matches("[data-copy]") && copy(target));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches(".add-names textarea")) return;
  event.preventDefault();
  event.target.parentElement.querySelector("[name=add]").click();
});
