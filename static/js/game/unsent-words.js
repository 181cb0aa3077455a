// What an unsent entry is called. The outbox stores its words in English, whoever reads them.

const KNOWN = { bust: gettext("bust"), condo: gettext("condo"), fine: gettext("fine") };

export const wordsOf = ({ words, label, dice }) => KNOWN[words] ?? words ?? label ?? dice?.join(" ");
