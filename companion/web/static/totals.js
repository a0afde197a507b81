// Both totals, what is in play and the last action: the top of a seat's page, and the scoreboard.

import { byId, el, update } from "./dom.js";

export function showMatch({ match, last, saved }, own) {
  const order = own === "p2" ? ["p2", "p1"] : ["p1", "p2"];
  byId("unsaved").hidden = saved;
  update(byId("totals"), match, () =>
    match ? order.map((seat) => total(match, seat, own)) : el("p", {}, own ? `You are ${own.toUpperCase()}. No match yet` : "No match yet"),
  );
  update(byId("facts"), match, () => (match ? order.map((seat) => facts(match.seats[seat])) : []));
  update(byId("last"), [last, match], () => [
    el("span", {}, last.by && `${last.by}: `, last.say, last.overrides.length > 0 && " (card says so)"),
    match && el("b", {}, match.reminders.join(". ")),
    match && el("span", { class: "unseen" }, order.map((seat) => spoken(match, seat)).join(", ")),
  ]);
}

const spoken = ({ seats, unit }, seat) => `${seats[seat].name} ${seats[seat].total} ${unit}`;

function total(match, seat, own) {
  const { name, total, facts } = match.seats[seat];
  const active = match.winner ? match.winner === seat : match.active === seat;
  const state = match.winner ? "★ Winner" : `▶ Turn ${match.turn}`;
  return el(
    "div",
    { class: active ? "total active" : "total" },
    el("span", {}, seat === own && "You: ", el("bdi", {}, name)),
    el("strong", { id: `${seat}-total` }, total),
    el("small", {}, active ? `${match.unit} · ${state}` : match.unit),
    el("small", { class: "headline" }, facts[0]),
  );
}

function facts({ name, facts }) {
  return el("ul", { "aria-label": `${name} has` }, [name, ...facts].map((fact) => el("li", {}, fact)));
}
