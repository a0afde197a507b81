"""A double tap is one tap, a turn passes once, and a gesture is judged whole."""

import pytest

from companion.console.screens.interruptions import Interruption
from tests.support import shows

MAPLE, GAIA, CASTER = (f"new {game} first=p1" for game in ("maple", "gaia", "caster"))
UNDER_WAY = (MAPLE, "p1 level red")


def twice(sim, seat, key):
    """150 ms apart."""
    sim.play(seat, f"{key} {key}", pause=0.11)
    sim.wait(0.5)


def tap_for(sim, seat, key, seconds):
    sim.hands.move(seat, key, down=True)
    sim.wait(seconds - 0.02)
    sim.hands.move(seat, key, down=False)
    sim.wait(0.5)


def turn_and_hp(sim):
    return sim.state["turn"], sim.state["p2"]["hp"]


@pytest.mark.parametrize(("opens", "key"), [("push", "d"), ("push [Correct]", "c")])
def test_the_waiting_seats_double_back_or_done_is_no_level_up(sim, opens, key):
    sim.send(*UNDER_WAY)
    sim.play("p2", opens)
    twice(sim, "p2", key)
    assert turn_and_hp(sim) == (1, 200)


def test_a_double_tap_on_who_starts_only_starts(sim):
    sim.play("p1", "a")
    chooser = sim.table.toss
    twice(sim, chooser, "b" if chooser == "p1" else "a")
    assert (sim.table.seq, sim.state["active"] != chooser) == (1, True)


@pytest.mark.parametrize("slip", ["late back", "short hold", "empty turn", "open amount"])
def test_a_doubtful_level_up_asks_and_only_a_hold_says_yes(sim, slip):
    sim.send(*UNDER_WAY[: 1 if slip == "empty turn" else 2])
    if slip == "late back":
        sim.play("p2", "push")
        sim.wait(500)
    if slip == "open amount":
        sim.play("p2", "-4")
    tap_for(sim, "p2", "d", 0.35 if slip == "short hold" else 0.1)
    assert (turn_and_hp(sim), shows(sim.screen("p2"), "End P1's turn?")) == ((1, 200), True)
    sim.play("p2", "hold-push")
    assert turn_and_hp(sim) == (2, 220)


@pytest.mark.parametrize(("gestures", "hp"), [("d", 200), ("push", 200), ("-3 push", 170)])
def test_any_other_press_leaves_that_question_unanswered(sim, gestures, hp):
    sim.send(MAPLE)
    sim.play("p2", f"a {gestures}")
    assert (turn_and_hp(sim), isinstance(sim.top("p2"), Interruption)) == ((1, hp), False)


def test_a_late_back_in_ones_own_turn_asks_too(sim):
    sim.send(MAPLE)
    sim.play("p1", "push")
    sim.wait(22)
    sim.play("p1", "d")
    assert (sim.state["p1"]["hp"], shows(sim.screen(), "Level 10, blue?")) == (200, True)


def test_a_double_push_on_a_hit_opens_no_menu(sim):
    sim.send(*UNDER_WAY)
    for _ in range(2):
        sim.play("p2", "-6")
        twice(sim, "p2", "push")
    assert (sim.state["p2"]["hp"], sim.state["winner"]) == (80, None)


def test_neither_a_double_push_nor_a_hit_concedes(sim):
    sim.send(*UNDER_WAY)
    sim.play("p2", "push")
    sim.play("p2", "[Concede] push", pause=0.11)
    sim.wait(0.5)
    assert shows(sim.screen("p2"), "Concede?")
    sim.play("p2", "-3 push")
    assert (sim.state["p2"]["hp"], sim.state["winner"]) == (170, None)


def test_a_double_attack_at_one_orb_does_not_win(sim):
    sim.send(CASTER, "p2 set orbs=1")
    twice(sim, "p1", "c")
    assert (sim.state["p2"]["orbs"], sim.state["winner"]) == (0, None)


def test_a_double_tap_does_not_send_the_screen_that_it_opened(sim):
    sim.send(CASTER)
    twice(sim, "p1", "b")
    assert (sim.state["p1"]["casters"], shows(sim.screen(), "ignus")) == ([], True)


def test_the_second_attacker_neither_attacks_nor_passes_in_the_next_round(sim):
    sim.send("new gaia hp=99 first=p1", "p1 end")
    twice(sim, "p2", "a")
    sim.wait(2)
    twice(sim, "p2", "next")
    sim.play("p1", "next")
    assert (sim.table.head.action, sim.table.seq) == ("p2 attack power", 3)
    sim.play("p1", "next")
    assert sim.table.head.action == "p1 end"


@pytest.mark.parametrize("start", [MAPLE, CASTER, "new life first=p1"])
def test_both_seats_next_passes_one_turn(sim, start):
    sim.send(start)
    sim.play("p1", "next", pause=0.5)
    sim.play("p2", "next", pause=1.1)
    assert sim.state["turn"] == 2
    sim.play("p2", "next")
    assert sim.state["turn"] == 3


def test_a_double_next_on_solo_passes_one_turn(open_sim):
    sim = open_sim("solo")
    sim.send(MAPLE)
    twice(sim, "p1", "next")
    assert sim.state["turn"] == 2


def test_next_works_at_once_after_its_undo(sim):
    sim.send(MAPLE)
    sim.play("p1", "next undo next", pause=0.4)
    assert sim.state["turn"] == 2


@pytest.mark.parametrize("then", ["a", "push"])
def test_only_a_deliberate_next_ends_their_turn(sim, then):
    sim.send(CASTER)
    twice(sim, "p2", "next")
    sim.play("p2", then)
    assert sim.state["turn"] == 1


@pytest.mark.parametrize(("gestures", "turn"), [("next next", 2), ("next a", 1), ("next push", 1)])
def test_a_program_answers_that_question_as_a_hand_does(sim, gestures, turn):
    sim.send(CASTER)
    sim.press("p2", gestures)
    assert sim.state["turn"] == turn


def test_a_programs_presses_are_never_doubted(sim):
    sim.send(MAPLE)
    sim.press("p2", "a next")
    sim.press("p1", "next")
    assert turn_and_hp(sim) == (4, 220)


def test_the_controls_that_count_take_every_tap(sim):
    sim.send(CASTER)
    sim.play("p1", "a a a a undo undo a", pause=0.05)
    assert sim.state["p1"]["aether"]["ignus"] == 3


def test_after_one_aether_a_turn_to_the_left_is_a_payment(sim):
    sim.send(CASTER)
    sim.play("p1", "a a -2 push push", pause=0.1)
    assert sim.table.head.action == "p1 pay 2 ignus"


def test_two_taps_during_a_stall_keep_their_spacing(sim):
    sim.send(CASTER)
    pin = sim.build.seats.p1.keys.c
    for gap in (0.08, 0.1, 0.08, 0.6, 0.08, 0.1):
        sim.header.drive("p1", pin, gap == 0.08)
        sim.now += gap
    sim.wait(0.1)
    assert sim.state["p2"]["orbs"] == 5


@pytest.mark.parametrize("how", ["play", "press"])
def test_the_whole_turn_of_the_dial_only_wakes_a_blank_panel(sim, how):
    sim.send(*UNDER_WAY)
    sim.wait(901)
    getattr(sim, how)("p2", "-5")
    sim.wait(1)
    getattr(sim, how)("p2", "-1 push")
    assert sim.state["p2"]["hp"] == 190


def test_a_dial_that_slips_as_it_is_pushed_changes_nothing(sim):
    sim.send(*UNDER_WAY)
    sim.play("p2", "-3")
    sim.hands.move("p2", "push", down=True)
    sim.hands.turn("p2", -1)
    sim.hands.move("p2", "push", down=False)
    assert sim.state["p2"]["hp"] == 170


@pytest.mark.parametrize(
    ("start", "key", "words"),
    [(MAPLE, "a", "Monster in"), (GAIA, "b", "Technique, heavy"), (CASTER, "undo", "Redo")],
)
def test_a_key_that_is_down_shows_what_its_hold_would_do(sim, start, key, words):
    sim.send(start)
    sim.hands.move("p1", key, down=True)
    sim.wait(0.25)
    assert shows(sim.screen(), f"Hold: {words}")
    sim.wait(0.5)
    assert not shows(sim.screen(), "Hold:")


def test_only_the_gesture_that_wakes_the_panels_is_spent_on_that(sim):
    sim.send(MAPLE)
    sim.wait(901)
    twice(sim, "p1", "roll")
    sim.play("p1", "a -3 push next", pause=0.2)
    assert (sim.table.seq, sim.state["p1"]["hp"]) == (4, 190)


def test_a_double_tap_of_roll_keeps_each_seats_first_throw(sim):
    sim.send(MAPLE)
    for seat in ("p1", "p2", "p1", "p2"):
        sim.play(seat, "roll", pause=0.02)
    assert [str(update.actions[0]) for update in sim.table.recent][1:] == [
        "p1 roll",
        "p2 roll",
    ]


def test_roll_counts_at_once_when_its_last_throw_has_left_the_panel(sim):
    sim.send(MAPLE)
    sim.play("p1", "roll", pause=0.02)
    sim.send("p1 set hp=100")
    sim.play("p1", "roll", pause=0.02)
    assert sim.table.seq == 4


def test_d_on_a_refusal_is_asked_about_before_it_ends_a_turn(sim):
    sim.send(*UNDER_WAY)
    sim.play("p2", "hold-b d")
    assert (turn_and_hp(sim), isinstance(sim.top("p2"), Interruption)) == ((1, 200), True)


def test_on_solo_a_next_that_was_nearly_a_hold_asks(open_sim):
    sim = open_sim("solo")
    sim.send(*UNDER_WAY)
    tap_for(sim, "p1", "next", 0.42)
    assert (sim.state["turn"], shows(sim.screen(), "End the turn?")) == (1, True)


@pytest.mark.parametrize(("key", "after", "hp"), [("b", 1, 200), ("b", 2, 220), ("d", 20, 200)])
def test_a_key_meant_for_a_board_that_the_turns_end_closed(sim, key, after, hp):
    sim.send(*UNDER_WAY, "p2 spawn hp=50")
    sim.play("p2", "hold-d")
    sim.play("p1", "next", pause=after)
    sim.play("p2", key)
    assert turn_and_hp(sim) == (2, hp)


@pytest.mark.parametrize("before", [[], [MAPLE], [MAPLE, "p2 concede"]])
def test_a_dial_that_is_turned_from_just_after_the_set_up_opens_counts(sim, before):
    sim.send(*before)
    sim.play("p1", "push c" if before else "")
    sim.play("p1", "a", pause=0.1)
    sim.play("p2", "1 1 1 1", pause=0.2)
    sim.wait(2)
    sim.play(sim.table.toss, "push")
    assert sim.state["p2"]["hp"] == 240


def test_a_turn_that_began_in_a_menu_is_not_the_set_ups_and_a_beep_says_so(sim):
    sim.play("p2", "push 1", pause=0.1)
    sim.play("p1", "b", pause=0.1)
    sim.play("p2", "1 1 1", pause=0.2)
    assert sim.app.feed.sound == (1, "refused")
    sim.wait(1)
    sim.play("p2", "4 push")
    assert sim.state["p2"]["hp"] == 24


@pytest.mark.parametrize(
    ("before", "opens", "key", "then"),
    [
        ([MAPLE], "", "push", "Dice and coin"),
        ([MAPLE, "p1 play item none"], "hold-d", "push", "Remove"),
        ([MAPLE, "p1 spawn atk=30"], "hold-d", "push", "Boost"),
        ([MAPLE, "p1 spawn atk=30"], "hold-d push", "push", "Attack  ◀"),
        ([GAIA, "p1 end", MAPLE], "push -5", "push", "1. Gaia"),
        ([MAPLE, "p2 concede"], "", "b", "New game"),
        ([MAPLE], "push", "c", "New game"),
    ],
)
def test_a_double_tap_goes_one_screen_deeper_and_no_more(sim, before, opens, key, then):
    sim.send(*before)
    sim.play("p1", opens)
    twice(sim, "p1", key)
    assert (sim.table.seq, shows(sim.screen(), then)) == (len(before), True)


@pytest.mark.parametrize("again", ["a", "b", "hold-a"])
def test_a_picked_counter_outlasts_a_second_key(sim, again):
    sim.send("new life first=p1")
    sim.play("p1", f"a {again} 3 push")
    assert sim.table.head.action == "p1 gain 3 poison"
