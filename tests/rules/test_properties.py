"""What must hold after any action at all."""

import copy
import random

import pytest

from companion.rules.notation import parse
from tests.support import STARTS, random_action, send


def counters(value, key=""):
    if isinstance(value, dict) and key not in ("boosts", "equipment"):
        return [n for key, inner in value.items() for n in counters(inner, key)]
    if isinstance(value, list):
        return [n for inner in value for n in counters(inner)]
    return [value] if isinstance(value, int) else []


@pytest.mark.parametrize("force", [0, 0.5])
@pytest.mark.parametrize("game", STARTS)
def test_random_play(table, game, force):
    chance, accepted = random.Random(1), set()
    for _ in range(12):
        states = [copy.deepcopy(send(table, chance.choice(STARTS[game])).state)]
        for _ in range(100):
            action = random_action(chance, table.match, force)
            assert parse(str(action)) == action
            seq, match = table.head.seq, copy.deepcopy(table.match)
            reply = table.submit([action])
            assert reply.say
            assert not (action.force and reply.error == "illegal")
            assert min(counters(reply.state)) >= 0
            if reply.entry:
                accepted.add(action.verb)
                states.append(copy.deepcopy(reply.state))
            else:
                assert (reply.state, reply.seq, table.match) == (states[-1], seq, match)
            if action.verb in ("roll", "flip", "check") and reply.ok:
                assert states[-1] == states[-2]
        assert [send(table, "undo").state for _ in states[1:]] == states[-2::-1]
        assert not table.send("undo").ok
        assert [send(table, "redo").state for _ in states[1:]] == states[1:]
    assert len(accepted) >= 12, "the random actions hardly got through"
