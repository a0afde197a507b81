// A player's phone. The table says what can be done, and judges it.

import { act, ask } from "./actions.js";
import { live, post, role, token } from "./api.js";
import { byId, el, update } from "./dom.js";
import { form } from "./forms.js";
import { showSetup } from "./setup.js";
import { showMatch } from "./totals.js";

const MARKS = { you: "You", enemy: "Foe" };
const mine = (words, more) => act(`${role} ${words}`, more);
let seq;

function quickButton({ label, words, note, color, take_turn, then }, id) {
  const choices = then.map((choice) => [choice.label, () => mine(choice.words)]);
  const onclick = () => (choices.length ? ask(label, null, choices, { grid: true }) : mine(words, { take_turn }));
  return el("button", { id, class: color, onclick }, label, note && el("small", {}, note));
}

function quickGroup([title, buttons], group) {
  const row = buttons.map((button, index) => quickButton(button, `quick-${group}-${index}`));
  const attributes = { class: buttons.length % 4 ? "buttons thirds" : "buttons", role: "group" };
  return [el("h2", {}, title), el("div", { ...attributes, "aria-label": title }, row)];
}

function board(rows) {
  const squares = rows.flat().map(([name, mark]) => {
    const label = mark ? `${name}, ${mark}` : name;
    const attributes = { id: `square-${name}`, class: mark.replace(" ", "-"), "aria-label": label };
    return el("button", { ...attributes, onclick: () => mine(`move ${name}`) }, MARKS[mark] ?? name);
  });
  const grid = el("div", { class: "board" }, squares);
  grid.style.setProperty("--size", rows.length);
  return [el("h2", {}, "Board: dashed squares are in reach"), grid];
}

function verbForm({ verb, title, fields }) {
  const sure = () => ask("Concede?", "The other seat wins.", [["Concede", () => mine(verb)]]);
  const onSubmit = verb === "concede" ? sure : (words) => mine(`${verb} ${words}`);
  return form({ id: `form-${verb}`, title, fields, onSubmit });
}

live(`/api/live?as=${role}`, (view) => {
  if (!view.forms) return location.replace("/scoreboard");
  seq = view.seq;
  showMatch(view, role);
  update(byId("board"), view.board, () => (view.board ? board(view.board) : []));
  update(byId("quick"), view.quick, () => view.quick.flatMap(quickGroup));
  update(byId("forms"), view.forms, () => view.forms.map(verbForm));
  showSetup(view);
});

// With the seq on show, so that it can't take back something that this phone hasn't seen.
byId("undo").onclick = () => act("undo", { seq });
byId("redo").onclick = () => act("redo", { seq });
byId("history").href = `/history?as=${role}`;
byId("unpair").hidden = !token;
byId("unpair").onclick = () =>
  ask("Unpair this phone?", null, [["Unpair", () => post("/api/unpair", {})]]);
