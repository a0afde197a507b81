"""The board on a panel."""

import pytest

from companion.console.screens.board import BoardScreen
from companion.console.screens.home import Home
from tests.support import shows
from tools.scenes import CASTER, CROWD, MONSTERS, SERVANTS


def done(sim):
    return sim.table.head.action


def test_a_run_of_hits_takes_one_press_each_and_either_seat_can_enter_it(sim):
    sim.send(*MONSTERS)
    sim.play("p1", "hold-d 2 a")
    sim.play("p2", "hold-d a")
    assert sim.state["p2"]["monsters"][0]["damage"] == 40
    assert shows(sim.screen("p1"), "10/50 -40")


def test_a_key_meant_for_a_piece_that_has_gone_hits_no_other(sim):
    sim.send(*MONSTERS, "p2 edit m4 hp=90")
    sim.play("p1", "hold-d 2 b a a b")
    assert (done(sim), sim.table.seq) == ("p2 damage 10 target=m3", len(MONSTERS) + 3)
    sim.play("p1", "1 a")
    assert done(sim) == "p2 damage 10 target=m4"


def test_the_mark_moves_on_to_the_next_that_can_attack(sim):
    sim.send(*MONSTERS)
    sim.play("p1", "hold-d c c c 1 c")
    assert [entry.action for entry in sim.store.last_of(1, 2)] == [
        "p1 attack m1",
        "p1 attack m2 target=m3",
    ]


def test_the_character_is_hit_without_losing_ones_place(sim):
    sim.send(*MONSTERS)
    sim.play("p1", "hold-d 1 hold-d -5 push a")
    assert (sim.state["p1"]["hp"], done(sim)) == (190, "p1 damage 10 target=m2")


def test_a_pieces_menu_leads_back_to_the_board(sim):
    sim.send(*MONSTERS)
    sim.play("p1", "hold-d [Twinhorn] [Boost] 2 c")
    assert (done(sim), type(sim.top("p1"))) == ("p2 boost m3 atk=20", BoardScreen)
    sim.play("p1", "push [Hit all] 1 push")
    assert done(sim) == "p2 damage 20 target=all"


def test_both_boards_close_as_the_turn_passes(sim):
    sim.send(*MONSTERS)
    sim.play("p2", "hold-d")
    sim.play("p1", "hold-d next")
    assert (type(sim.top("p1")), type(sim.top("p2")), sim.state["turn"]) == (Home, Home, 2)


@pytest.mark.parametrize("key", "ac")
def test_a_key_meant_for_a_board_that_has_closed_itself_is_asked_about(sim, key):
    sim.send(*SERVANTS, "p2 remove all")
    sim.play("p1", "hold-c")
    sim.wait(65)
    sim.play("p1", key)
    assert (done(sim), shows(sim.screen(), "Did you mean that?")) == ("p2 remove all", True)


def test_every_one_of_eight_pieces_a_side_can_be_reached_and_told_apart(sim):
    sim.send(*CROWD)
    sim.press("p1", "hold-d")
    rows = set()
    for _ in range(16):
        at = sim.top("p1").rows(sim.app.console.screens.context("p1", sim.app.facts()))[1]
        rows.add(sim.screen().crop((0, 11 + at % 4 * 10, 124, 21 + at % 4 * 10)).tobytes())
        sim.press("p1", "1")
    assert len(rows) == 16


def test_an_attack_starts_on_the_servant_that_guards(sim):
    sim.send(*SERVANTS)
    sim.play("p1", "hold-c c c")
    assert (done(sim), sim.state["p2"]["servants"]) == ("p1 attack s1 target=s2", [])


@pytest.mark.parametrize(
    ("gestures", "action"),
    [
        ("a 1 push", "p1 boost s1 atk=1000"),
        ("2 b push", "p2 remove s2"),
        ("b 1 push", "p1 remove all"),
        ("1 a push", "p1 rest c1 ability"),
        ("push [Switch]", "p1 switch s1"),
    ],
)
def test_casters_keys(sim, gestures, action):
    sim.send(*SERVANTS)
    sim.play("p1", f"hold-c {gestures}")
    assert done(sim) == action


def test_a_payment_offers_the_other_ways_and_keeps_the_casters_on_show(sim):
    sim.send(CASTER, "p1 call ignus", "p1 call aqua force", "p1 call facedown force")
    sim.play("p1", "-2 push -3 push")
    assert done(sim) == "p1 pay 2 with=aqua:1,none:1"
    sim.play("p2", "roll")
    sim.wait(30)
    assert shows(sim.screen(), "Rested: aqua, face down")
    sim.send("p1 end", "p2 end")
    sim.wait(30)
    assert shows(sim.screen(), "Recovered: aqua, face down")


def test_the_key_that_recovers_a_caster_is_labelled_in_full(sim):
    sim.send(CASTER, "p1 call aqua", "p1 rest c1")
    sim.play("p1", "d 1 push")
    assert isinstance(sim.top("p1"), BoardScreen) and shows(sim.screen("p1"), "Recover")


def test_the_other_seats_reminder_names_its_player_once(sim):
    sim.send(CASTER, 'p1 remind "Draw" when=end', "p1 end")
    account = sim.app.console.screens.home("p2").news.account(sim.app.clock())
    context = sim.app.console.screens.context("p2", sim.app.facts())
    assert account.words(context)[0] == "P1, remember: Draw"


def test_a_reminder_in_a_players_words_stays_on_show_and_over_an_entry(sim):
    sim.send(CASTER, "p1 call aqua", "p1 rest c1", 'p1 remind "Draw two" when=start')
    sim.send("p1 end", "p2 end")
    sim.play("p1", "b")
    assert shows(sim.screen(), "Draw two")
    sim.play("p1", "d")
    sim.wait(60)
    assert shows(sim.screen(), "Draw two")
