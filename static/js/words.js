// Filling in a message's parts. Django's catalogue gives every page `gettext` and `ngettext`.

const PART = /\{(\w+)\}/g;

/** A part that is not given stays in its braces. */
export const fill = (text, parts) => text.replace(PART, (whole, name) => parts[name] ?? whole);

/** A message as a list of children, with these nodes in place of its parts. */
export const withNodes = (text, nodes) => text.split(PART).map((piece, place) => (place % 2 ? nodes[piece] : piece));
