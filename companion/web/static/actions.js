// Sending an action, and what follows a refusal.

import { newId, post } from "./api.js";
import { byId, el } from "./dom.js";

// `choices` are [label, what to do].
export function ask(title, text, choices = [], grid = false) {
  const dialog = byId("dialog");
  const buttons = choices.map(([label, then]) =>
    el("button", { class: !grid && "primary", onclick: () => (dialog.close(), then()) }, label),
  );
  dialog.replaceChildren(
    el("h2", { id: "dialog-title" }, title),
    text ? el("p", {}, text) : "",
    ...(grid ? [el("div", { class: "buttons thirds" }, buttons)] : buttons),
    el("button", { autofocus: true, onclick: () => dialog.close() }, choices.length ? "Cancel" : "OK"),
  );
  if (!dialog.open) dialog.showModal();
}

// Whether it was accepted.
export async function submit(path, body) {
  const reply = await post(path, body);
  if (!reply) {
    const text = "It may or may not have arrived. Sending it again can't count it twice.";
    ask("The table does not answer", text, [["Send again", () => submit(path, body)]]);
  } else if (reply.error === "illegal") {
    ask("Not allowed", reply.say, [["Card says so", () => act(`${body.line} force`)]]);
  } else if (!reply.ok) {
    ask("Can't do that", reply.say);
  } else if ("chance" in reply) {
    ask("Odds", reply.say);
  }
  return Boolean(reply?.ok);
}

export const act = (line, more = {}) => submit("/api/actions", { line, id: newId(), ...more });
