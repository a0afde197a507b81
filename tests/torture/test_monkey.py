import gc
import random
import sys

import pytest

from companion.console import font, prose
from companion.controls import KEYS
from tests.torture.sizes import SEED, times


def gesture(chance):
    if chance.random() < 0.3:
        return str(chance.choice([-1, 1]) * chance.choice([1, 1, 2, 3, 5, 12]))
    key = chance.choice([*KEYS, "push", "push", "a", "c", "d"])
    return f"hold-{key}" if chance.random() < 0.2 else key


def held_by_the_table():
    """Python's live blocks, less the text caches: they are bounded, but slow to fill."""
    for cached in (font.SMALL.image, font.MEDIUM.image, font.LARGE.image, prose.arrange):
        cached.cache_clear()
    gc.collect()
    return sys.getallocatedblocks()


@pytest.mark.parametrize(
    ("build", "count"), [("duel", times(2500, 100_000)), ("solo", times(600, 20_000))]
)
def test_random_presses_with_bus_faults(open_sim, caplog, monkeypatch, build, count):
    caplog.set_level("ERROR", "companion")
    # The entries that are kept for undo are bounded too, but differ in size from game to game.
    monkeypatch.setattr("companion.table.store.REMEMBERED", 10)
    chance, sim = random.Random(SEED), open_sim(build, phone_address=lambda: "10.0.0.2:8737")
    buses, console, blocks = sim.header.buses, sim.app.console, []
    for step in range(1, count + 1):
        sim.press(chance.choice(("p1", "p2")), gesture(chance))
        luck = chance.random()
        if luck < 0.02:
            buses.fail_after = chance.randrange(300)
        elif luck < 0.03:
            buses.unplugged ^= {chance.choice(list(buses.chips))}
        elif luck < 0.035:
            chance.choice(list(buses.chips.values())).power_cycle()
        elif luck < 0.05:
            sim.wait(chance.choices([2, 25, 1000], [60, 10, 1])[0])
        assert all(len(stack) < 8 for stack in console.open.values())
        if step % 100 == 0:
            # No dead end: one press wakes, and one UNDO leads home, or to "nothing to undo".
            sim.press("p1", "push")
            sim.press("p1", "undo")
            assert all(screen.fleeting for stack in console.open.values() for screen in stack)
        if step % (count // 5) == 0:
            blocks.append(held_by_the_table())
    buses.unplugged.clear()
    buses.fail_after = None
    sim.wait(11)
    assert all(sim.header.seen(station) == shown for station, shown in sim.app.displays.items())
    assert not caplog.records
    assert (sim.table.head.seq > count / 20, sim.table.saved) == (True, True)
    assert blocks[-1] - blocks[1] < 3000, blocks
