// Starting matches, and the saved Gaia sheets.

import { act, ask, submit } from "./actions.js";
import { newId, role } from "./api.js";
import { byId, el, update } from "./dom.js";
import { form } from "./forms.js";

const SEATS = ["p1", "p2"];

export function showSetup({ match, games, toss, sheet, sheets }) {
  const players = SEATS.map((seat) => match?.seats[seat].player);
  const playing = games.find((game) => game.name === match?.game);
  update(byId("setup"), [players, playing, toss], () => [
    playing && rematchForm(playing, toss),
    ...games.map((game) => newForm(game, players, toss)),
  ]);
  update(byId("sheets"), [sheets, match?.game], () => [
    sheetForm(sheet),
    ...sheets.map(([name, values]) => savedSheet(name, values, match?.game === "gaia")),
  ]);
}

function whoStarts({ chooses }, toss) {
  const choices = [toss, ...SEATS.filter((seat) => seat !== toss)].map((s) => [s, s.toUpperCase()]);
  const field = { key: "first", label: "Who starts", place: "option", required: chooses, choices };
  const note = chooses
    ? `${toss.toUpperCase()} won the flip, and chooses who starts.`
    : "Leave out who starts, and a coin flip picks.";
  return { field, note };
}

async function started(accepted, id) {
  if (!(await accepted)) return;
  byId(id).open = false;
  scrollTo(0, 0);
}

function newForm(game, players, toss) {
  const { field, note } = whoStarts(game, toss);
  const names = SEATS.map((key, index) => {
    return { key, label: `${key.toUpperCase()}'s name`, place: "option", value: players[index] };
  });
  const id = `new-${game.name}`;
  const onSubmit = (words) => started(act(`new ${game.name} ${words}`), id);
  const fields = [...names, ...game.fields, field];
  return form({ id, title: `New match: ${game.title}`, note, fields, button: "Start", onSubmit });
}

function rematchForm(game, toss) {
  const { field, note } = whoStarts(game, toss);
  const onSubmit = (_, value) =>
    started(submit("/api/rematch", { id: newId(), first: value("first") || null }), "rematch");
  return form({ id: "rematch", title: "Rematch", note, fields: [field], button: "Start", onSubmit });
}

function sheetForm(fields) {
  const name = { key: "name", label: "Name", place: "aside", required: true };
  return form({
    id: "keep-sheet",
    title: "Save a Gaia sheet",
    note: "The table's controls can pick it too. Saving under the same name replaces it.",
    fields: [name, ...fields],
    button: "Save",
    onSubmit: (words, value) => submit("/api/sheets", { name: value("name"), line: `sheet ${words}` }),
  });
}

function savedSheet(name, values, usable) {
  const line = `${role} sheet ${Object.entries(values).map((pair) => pair.join("=")).join(" ")}`;
  const remove = () => ask("Delete this sheet?", name, [["Delete", () => submit("/api/sheets", { name })]]);
  return el(
    "div",
    { class: "saved" },
    el("span", {}, el("bdi", {}, name), el("small", {}, ` ${Object.entries(values).map((pair) => pair.join(" ")).join(", ")}`)),
    el("button", { hidden: !usable, "aria-label": `Use ${name}`, onclick: () => act(line) }, "Use"),
    el("button", { "aria-label": `Delete ${name}`, onclick: remove }, "Delete"),
  );
}
