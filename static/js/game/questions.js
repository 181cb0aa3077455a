// A tie that the table must settle before the next round. Its answer goes through the outbox.

import { outbox } from "../outbox.js";
import { byId, setHidden } from "./dom.js";

function answer(table, seat, echoes = null) {
  const { call, lap, among } = table.ahead.asks;
  const { label } = among.find((each) => each.seat === seat);
  table.add({ path: "call/", kind: "answer", label, fields: { lap, call, named: String(seat), echoes } });
}

export function answerTapped(table, event) {
  const button = event.target.closest("#question button");
  if (!button) return;
  event.preventDefault();
  if (table.ahead.asks) answer(table, Number(button.value), table.others.begins("call"));
}

/** Says whether the question is what holds up the refused entry, which then needs no other word. */
export function showQuestion(table) {
  const { asks } = table.ahead;
  const { refused } = outbox;
  setHidden(byId("question"), !asks || (table.items.length > 0 && !refused));
  if (!asks || refused?.game !== table.url || !(refused.fields.lap > asks.lap)) return false;
  // With no signal, the scorer has answered it already by saying who starts.
  const { starter } = refused.fields;
  const answered = asks.starts && asks.among.some(({ seat }) => seat === starter);
  if (answered) queueMicrotask(() => outbox.refused?.key === refused.key && table.ahead.asks && answer(table, starter));
  return true;
}
