"""A key with an amount printed on it enters that amount, and never moves a selection."""

import pytest

from companion.console.screens.form import Form
from companion.controls import Press
from tools.scenes import CASTER, MONSTERS


def press_amount(sim, steps):
    sim.app.take(Press("p1", "dial", steps=steps, at=sim.now, by_keys=True, is_amount=True))
    sim.wait(0.2)


@pytest.mark.parametrize("opens", ["", "push", "push [Settings]", "hold-d", "hold-d push"])
def test_whatever_is_on_show_the_amounts_add_up_to_one_hit(sim, opens):
    sim.send(*MONSTERS)
    sim.play("p1", opens)
    for steps in (-5, -2):
        press_amount(sim, steps)
    sim.play("p1", "push")
    assert (sim.table.head.action, sim.table.seq) == ("p1 damage 70", len(MONSTERS) + 1)


def test_an_open_form_is_pointed_out_and_left_as_it_was(sim):
    sim.send(CASTER)
    sim.play("p1", "d b")
    draft = sim.top("p1")
    assert isinstance(draft, Form)
    before = sim.screen("p1")
    press_amount(sim, -3)
    assert sim.top("p1") is draft and draft.is_pointed_out_at(sim.now)
    sim.wait(10)
    assert sim.screen("p1") == before
