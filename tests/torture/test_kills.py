import json
import random
import subprocess
import time

import pytest

from companion.table.history import MatchHistory
from companion.table.match_store import reading
from tests.storage.folders import history
from tests.support import play_json
from tests.torture.sizes import SEED, times
from tools.running import COMPANION
from tools.sim import GAMES

LINES = ("p1 heal 1", "p2 damage 1", "p1 roll", "undo", "redo", "new gaia hp=999", "resume")
# Seats go out and come back all the time, and undo and redo cross those moments.
SIX_SEATS = (
    *(f"p{n} {deed}" for n in range(1, 7) for deed in ("lose 2", "set life=3", "drain 1", "end")),
    *("p4 concede", "p5 lose 21 from=p2", "p5 gain 21 from=p2", "void", "again", "clock +5"),
    *("undo", "undo", "undo", "redo") * 3,
)
PLAYS = [("new maple hp=999", LINES), ("new life seats=6 life=3 minutes=50", SIX_SEATS)]


@pytest.mark.parametrize("folder", range(times(2, 20)))
def test_whatever_was_acknowledged_as_saved_outlives_a_kill(tmp_path, folder):
    chance, acknowledged, interrupted = random.Random(f"{SEED} {folder}"), {}, 0
    for _ in range(times(6, 50)):
        start, lines = PLAYS[folder % len(PLAYS)]
        script = "\n".join([start, *chance.choices(lines, k=2000)]) + "\n"
        command = [*COMPANION, "play", "--json", "--data", tmp_path]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as table:
            table.stdin.write(script.encode())
            table.stdin.flush()
            # Most kills land among the saves. The rest land in the start, or in a backup.
            replies = [table.stdout.readline() for _ in range(chance.choice([0, 1, 5, 20, 60]))]
            pause = chance.choice([0.002, 0.002, 0.25]) if replies else 0.4
            time.sleep(chance.uniform(0, pause))
            table.kill()
            replies += table.stdout.readlines()
        interrupted += bool(replies)
        for reply in (json.loads(line) for line in replies if line.endswith(b"\n")):
            if reply["saved"]:
                assert acknowledged.setdefault(reply["seq"], reply["state"]) == reply["state"]
    assert play_json(tmp_path, "show")[0]["seq"] >= max(acknowledged)
    entries = history(tmp_path)
    with reading(tmp_path) as reader:
        for seq, state in acknowledged.items():
            saved = MatchHistory(reader, GAMES, entries[seq]).state
            # A series' score is not saved. It is counted, from later matches too.
            assert json.loads(json.dumps(saved)) | {"series": None} == state | {"series": None}
    assert interrupted
    assert not [*tmp_path.glob("damaged-*"), *tmp_path.glob("replaced-*")]
