// Guess a new club's time zone and currency from the phone.

const form = document.getElementById("new-club");

function show() {
  const { currency, time_zone } = form.elements;
  const words = [currency, time_zone].map((select) => select.selectedOptions[0]?.text);
  document.getElementById("guessed").textContent = words.join(", ");
}

async function guess() {
  const { currency, time_zone } = form.elements;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (![...time_zone.options].some((option) => option.value === zone)) return;
  time_zone.value = zone;
  show();
  const reply = await fetch(`/currency/?${new URLSearchParams({ zone })}`);
  currency.value = (await reply.json()).currency;
  show();
}

if (form) {
  form.addEventListener("change", show);
  show();
  // Should the guess not arrive, the one from the browser's language stands.
  if ("guess" in form.dataset) guess().catch(() => {});
}
