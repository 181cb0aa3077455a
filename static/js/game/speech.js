// Reading the scores out with a French voice. iOS speaks only from inside the tap.

import { byId } from "./dom.js";

window.speechSynthesis?.getVoices(); // they load late, and only once asked for

document.addEventListener("click", ({ target }) => {
  const script = target.closest("[data-speak]")?.dataset.speak;
  if (!script) return;
  const voice = window.speechSynthesis?.getVoices().find(({ lang }) => /^fr\b/i.test(lang.replace("_", "-")));
  byId("script").hidden = Boolean(voice);
  if (!voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(script), { voice, lang: voice.lang }));
});
