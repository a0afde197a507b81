"""What must hold on the controls, in any position."""

import copy
import random

import pytest

from companion.console.amount import Amount
from companion.console.form import Form
from companion.console.screen import Desk
from tests.support import STARTS, random_action


def positions(sim, game, force):
    chance = random.Random(1)
    for _ in range(6):
        sim.send(chance.choice(STARTS[game]))
        for _ in range(12):
            for _ in range(4):
                sim.app.submit([random_action(chance, sim.table.match, force)])
            if not sim.state["winner"]:
                yield chance, chance.choice(("p1", "p2"))
                if any(sim.app.console.open.values()):
                    sim.press("p1", "undo")


@pytest.mark.parametrize("force", [0, 0.5])
@pytest.mark.parametrize("game", STARTS)
def test_what_the_dial_previews_is_what_the_push_does(sim, game, force, monkeypatch):
    previews, foresee = [], Desk.foresee
    monkeypatch.setattr(Desk, "foresee", lambda *a: previews.append(foresee(*a)) or previews[-1])
    applied = 0
    for chance, seat in positions(sim, game, force):
        steps = chance.choice([-9, -3, -1, 1, 4])
        sim.press(seat, f"{steps} push {chance.randint(1, 8)}" if game == "caster" else str(steps))
        assert isinstance(sim.app.console.open[seat][-1], Amount | Form)
        previewed, seq = previews[-1], sim.table.head.seq
        sim.press(seat, "push")
        if sim.table.head.seq > seq:
            assert sim.table.head.said == previewed
            applied += 1
        else:
            assert [sim.app.console.open[seat][-1].reason] == previewed
    assert applied > 10


@pytest.mark.parametrize("force", [0, 0.5])
@pytest.mark.parametrize("game", STARTS)
def test_looking_changes_nothing(sim, game, force, caplog):
    looks = (
        "push 3",
        "push push 2",
        "push a 1",
        "push 2 push 5",
        "push c a 2",
        "hold-roll 4",
        "-3",
    )
    for chance, seat in positions(sim, game, force):
        before = copy.deepcopy((sim.table.head, sim.table.match, sim.table.toss))
        sim.press(seat, chance.choice(looks))
        sim.wait(3)
        assert (sim.table.head, sim.table.match, sim.table.toss) == before
    assert not caplog.records
