import random

import pytest
from msgspec import structs

from companion.devices.build import load_build
from companion.devices.contacts import MOST_REPEATS, Contact, Encoder

ROLL, DIAL_A, DIAL_B = 23, 9, 25


def rattle(sim, chance, pin, closed):
    """An edge with up to 25 ms of bounces."""
    for _ in range(chance.randint(0, 4)):
        for level in (closed, not closed):
            sim.header.drive("p1", pin, level)
            sim.wait(chance.uniform(0.00005, 0.003))
    sim.header.drive("p1", pin, closed)


def test_a_bouncy_key_gives_one_action_a_press(sim):
    chance = random.Random(1)
    for presses in range(1, 101):
        for closed in (True, False):
            rattle(sim, chance, ROLL, closed)
            sim.wait(chance.uniform(0.02, 0.2))
        assert sim.table.head.seq == presses


def test_a_bouncy_dial_gives_one_step_a_detent(sim):
    chance = random.Random(1)
    sim.send("new gaia")
    for _ in range(17):
        for pin, closed in ((DIAL_A, True), (DIAL_B, True), (DIAL_A, False), (DIAL_B, False)):
            rattle(sim, chance, pin, closed)
    sim.press("p1", "push")
    assert sim.table.head.action == "p1 heal 17"


@pytest.mark.parametrize("cycle", ["full", "half"])
def test_a_fast_spin_loses_no_detent_and_makes_one_frame(open_sim, cycle):
    build = load_build("duel")
    p1 = structs.replace(build.seats.p1, dial=structs.replace(build.seats.p1.dial, cycle=cycle))
    sim = open_sim(structs.replace(build, seats=structs.replace(build.seats, p1=p1)))
    sim.send("new gaia hp=999")
    sim.header.buses.bytes_sent = 0
    sim.press("p1", "-301")
    assert sim.header.buses.bytes_sent < 1034
    sim.press("p1", "push")
    assert sim.table.head.action == "p1 damage 301"


def test_half_a_turn_and_back_is_no_step():
    encoder = Encoder(False, False)
    edges = [(0, True), (1, True), (1, False), (0, False)]
    assert [encoder.edge(*edge) for edge in edges] == [0] * 4


def test_a_release_counts_on_its_first_edge():
    key = Contact(False)
    assert (key.edge(True, 0), key.edge(False, 0.1)) == ([], ["tap"])


def test_a_press_shorter_than_the_bounce_time_still_counts():
    key = Contact(False)
    assert key.edge(True, 0) + key.edge(False, 0.004) + key.catch_up(1, lambda: False) == ["tap"]


def test_a_tap_stays_a_tap_when_the_loop_comes_to_it_late(sim):
    sim.send("new maple first=p1")
    for closed in (True, False):
        sim.header.drive("p1", 17, closed)
        sim.now += 0.1
    sim.now += 2
    sim.wait(0)
    assert sim.table.head.action == "p1 level green"


def held_for(key, seconds, read):
    gestures = key.edge(True, 0)
    while key.due is not None and key.due < seconds:
        now = key.due
        gestures += key.catch_up(now, lambda now=now: read(now))
    return gestures


def test_a_stuck_key_holds_once_and_stops_repeating():
    assert held_for(Contact(False), 1000, lambda now: True) == ["hold"]
    assert len(held_for(Contact(False, repeats=True), 1000, lambda now: True)) == MOST_REPEATS + 1


def test_a_lost_release_is_neither_a_hold_nor_a_runaway():
    assert held_for(Contact(False), 1000, lambda now: now < 0.1) == ["tap"]
    assert len(held_for(Contact(False, repeats=True), 1000, lambda now: now < 0.7)) == 4


def test_the_press_after_a_lost_release_counts():
    key = Contact(False)
    assert held_for(key, 1, lambda now: True) + key.edge(True, 5) + key.edge(False, 5.1) == [
        "hold",
        "tap",
    ]


def test_a_key_that_is_down_from_the_start_does_nothing():
    key = Contact(True, repeats=True)
    assert key.catch_up(100, lambda: True) + key.edge(False, 101) == []
