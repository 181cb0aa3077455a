// The Share button opens a sheet of text. Where the phone can do better, it does that instead.

// Listen on the document, as paying a line replaces the button.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-share]");
  if (button) share(button, document.getElementById("share-text"));
  else if (event.target.closest("[data-close]")) event.target.closest("dialog").close();
});

async function share(button, box) {
  try {
    if (navigator.share) return await navigator.share({ text: box.value });
    await navigator.clipboard.writeText(box.value);
    button.querySelector("span").textContent = gettext("Copied");
  } catch (error) {
    if (error.name === "AbortError") return;
    // Plain HTTP has neither of them.
    box.closest("dialog").showModal();
    box.focus();
    box.select();
  }
}
