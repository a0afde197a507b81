"""One policy for slips: each case goes through the controls and through a phone."""

import pytest

from companion.console.screens.interruptions import Interruption, Refused
from companion.rules.notation import parse
from tests.support import shows
from tests.web.phone import Phone

MAPLE, CASTER = "new maple first=p1", "new caster first=p1"


class ByControls:
    def __init__(self, sim):
        self.sim = sim

    def attempt(self, seat, gestures, *lines):
        """Returns the question that it raised, or nothing."""
        self._seat = seat
        self.sim.play(seat, gestures)
        top = self.sim.top(seat)
        return top.words if isinstance(top, Interruption | Refused) else ""

    def yes(self):
        return self.attempt(self._seat, "hold-push")


class ByPhone:
    def __init__(self, sim):
        self.phone = Phone(sim)

    def attempt(self, seat, gestures, *lines):
        self._seat, self._lines, self._agreed = seat, lines, []
        return self.yes()

    def yes(self):
        tap = self.phone.play(*self._lines, agreed=list(self._agreed))
        if question := self.phone.send(tap, self._seat).get("question"):
            self._agreed += question.reasons
            return " ".join([question.title, *question.reasons])
        return ""


@pytest.fixture(params=[ByControls, ByPhone])
def door(request, sim):
    return request.param(sim)


def refused(sim, line):
    reply = sim.app.submit([parse(line)])
    sim.wait(0)
    return not reply.ok


def test_a_turn_passes_once(sim, door):
    sim.send(MAPLE, "p1 end")
    assert (door.attempt("p2", "next", "p2 end"), sim.state["turn"]) == ("", 2)
    sim.wait(1.5)
    door.attempt("p2", "next", "p2 end")
    assert sim.state["turn"] == 3


def test_a_second_attack_key_does_not_attack_in_the_new_round_unasked(sim, door):
    sim.send("new gaia first=p1 hp=99", "p1 end")
    sim.wait(2)
    assert (door.attempt("p2", "a", "p2 attack power"), sim.state["turn"]) == ("", 2)
    assert door.attempt("p2", "b", "p2 attack technique").startswith("Did you mean that?")
    assert not sim.state["p2"]["acted"]
    assert (door.yes(), sim.state["p2"]["acted"]) == ("", True)


def test_a_yes_to_one_question_is_no_yes_to_the_next(sim, door):
    sim.send(MAPLE, "p1 spawn atk=30", "p1 end", "p2 end")
    sim.play("p1", "hold-d c")
    sim.wait(2)
    assert door.attempt("p2", "a", "p1 end", "p2 level green").startswith("P1 isn't done")
    assert door.yes().startswith("End P1's turn? It has hardly begun")
    assert (door.yes(), sim.state["p2"]["hp"]) == ("", 220)


def test_a_yes_covers_only_the_draft_that_was_shown(sim, door):
    sim.send("new gaia hp=20,3 first=p1 p2=Bo")
    sim.play("p2", "5")
    assert "Bo is entering: +5" in door.attempt("p1", "a", "p1 attack power")
    sim.play("p2", "4")
    assert ("Bo is entering: +9" in door.yes(), sim.table.seq) == (True, 1)
    assert (door.yes(), sim.table.seq) == ("", 2)


def test_a_redo_asks_before_it_spoils_a_break(sim, door):
    sim.send(CASTER, "p1 attack", "p1 end", "undo")
    sim.play("p2", "d c")
    assert "P2 is entering: Break" in door.attempt("p1", "push b", "redo")
    assert (door.yes(), sim.state["turn"]) == ("", 2)


def test_a_start_asks_while_another_seat_is_choosing_and_calls_it_by_its_new_name(sim, door):
    sim.send("new life p1=Cy p2=Di", "new life p1=Ana p2=Bo")
    sim.play("p1", "push [Rematch]")
    sim.play("p2", "next [Seat 2] [Di]")
    asked = door.attempt("p1", "push", "new life")
    assert "is entering: the set-up" in asked
    assert asked.startswith("Di isn't done") or isinstance(door, ByPhone)


def test_no_single_press_leaves_a_match_undecided(sim, door):
    """On the controls the set-up is the second press, so it asks no more."""
    sim.send(MAPLE, "p1 damage 10")
    asked = door.attempt("p1", "push c b", "new gaia")
    assert (sim.state["game"], "not decided" in asked) == ("maple", isinstance(door, ByPhone))
    door.yes()
    assert sim.state["game"] == "gaia"


@pytest.mark.parametrize("build", ["duel", "solo"])
def test_a_refusal_from_afar_reaches_the_seats_panel_with_its_override(open_sim, build):
    sim = open_sim(build)
    sim.send("new maple first=p2", "p2 level green")
    assert refused(sim, "p2 level red")
    assert shows(sim.screen("p2" if build == "duel" else "p1"), "Only one level-up a turn")
    assert sim.app.feed.sound[1] == "refused"
    assert build == "solo" or not isinstance(sim.top("p1"), Refused)
    sim.play("p2", "hold-push")
    assert (sim.state["p2"]["hp"], sim.table.head.overrides) == (240, ["Only one level-up a turn"])


def test_it_takes_no_push_that_is_meant_for_an_amount(sim):
    sim.send(MAPLE, "p1 level green")
    sim.play("p1", "-3")
    assert refused(sim, "p1 level red")
    assert shows(sim.screen(), "Refused")
    sim.play("p1", "hold-push")
    assert sim.state["p1"]["hp"] == 190


@pytest.mark.parametrize(
    ("line", "on_panel"),
    [
        ("p1 levle red", False),
        ("p1 damage lots", False),
        ("new chess", False),
        ("p1 card Nix", True),
        ("p1 remove m7", True),
    ],
)
def test_a_typo_stays_with_its_sender(sim, line, on_panel):
    sim.send(MAPLE)
    assert refused(sim, line)
    assert isinstance(sim.top("p1"), Refused) == on_panel == (sim.app.feed.sound[1] == "refused")


def test_a_phones_question_stays_on_the_phone(sim):
    sim.send(MAPLE, "p1 level green")
    door = ByPhone(sim)
    assert door.attempt("p1", "", "p1 level red").startswith("Not allowed")
    assert (door.yes(), sim.state["p1"]["hp"]) == ("", 240)
    sim.wait(0)
    assert (sim.app.feed.sound[0], isinstance(sim.top("p1"), Refused)) == (3, False)
