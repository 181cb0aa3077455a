// A few words at the top of the page, which go away by themselves.

let timer;

export function toast(message) {
  const box = document.getElementById("toast");
  box.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => (box.textContent = ""), 7000);
}
