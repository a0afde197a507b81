"""Full, read-only and stalled disks, and a wall clock that jumps."""

import random

import pytest

from companion.table import history, writer
from companion.table.errors import Held, StorageError
from companion.table.journal import FILE_NAME, Journal
from tests.support import FaultyDisk, eventually, send, shows
from tests.torture.sizes import SEED, times


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(writer, "RETRY_SECONDS", 0.01)


class LimitedDisk(FaultyDisk):
    """Has SQLite itself refuse, as it does on a full or read-only disk."""

    limit = None

    def commit(self, items):
        self._database = self._database or self._connect()
        if self.limit:
            self._database.execute(self.limit)
        super().commit(items)


def fail(disk, how):
    disk.limit = {"full": "PRAGMA max_page_count = 1", "read-only": "PRAGMA query_only = 1"}.get(
        how
    )
    (disk.running.clear if how == "stalled" else disk.running.set)()


@pytest.mark.parametrize("how", ["full", "read-only", "stalled"])
def test_play_goes_on_under_not_saved_and_catches_up(open_sim, tmp_path, monkeypatch, how):
    chance, disk = random.Random(SEED), LimitedDisk(tmp_path / "data")
    sim, journal = open_sim(disk=disk), Journal(tmp_path / "data" / FILE_NAME)
    sim.send("new maple first=p1")
    for _ in range(times(1, 30)):
        fail(disk, how)
        monkeypatch.setattr(writer, "WAIT_SECONDS", 0.01 if how == "stalled" else 20)
        hp, count = sim.state["p1"]["hp"], chance.randint(20, 300)
        sim.send(*["p1 heal 1"] * count, *["undo"] * (count - 1))
        sim.press("p1", "1 push")
        assert (sim.state["p1"]["hp"], sim.table.show().saved) == (hp + 11, False)
        assert all(shows(sim.screen(seat), "SAVED") for seat in ("p1", "p2"))
        assert journal.last().seq < sim.table.head.seq
        assert sim.store.all_of(1)[-1] == sim.table.head
        fail(disk, None)
        monkeypatch.setattr(writer, "WAIT_SECONDS", 20)
        eventually(lambda: sim.table.saved)
        assert journal.last() == sim.table.head
        sim.press("p1", "roll")
        assert not shows(sim.screen(), "SAVED")


def test_a_result_is_on_the_disk_before_its_reply(table, tmp_path):
    for line in ("new gaia", "p1 roll", "undo"):
        assert send(table, line).entry.seq == Journal(tmp_path / "data" / FILE_NAME).last().seq


def test_a_folder_that_cannot_be_made_stops_a_person_and_not_the_service(open_table, tmp_path):
    (tmp_path / "in the way").touch()
    folder = tmp_path / "in the way" / "data"
    with pytest.raises(StorageError, match="Cannot write to the data folder"):
        open_table(folder)
    table = open_table(folder, tolerant=True)
    assert not table.show().saved
    assert not send(table, "new caster", "p1 roll", "undo").saved
    (tmp_path / "in the way").unlink()
    eventually(lambda: table.saved)
    assert Journal(folder / FILE_NAME).last().seq == 3


def test_a_journal_that_turns_up_later_is_not_written_over(open_table, tmp_path):
    other = open_table(tmp_path / "elsewhere" / "data")
    send(other, "new maple")
    other.store.close()
    (tmp_path / "mount").touch()
    table = open_table(tmp_path / "mount" / "data", tolerant=True)
    send(table, "new gaia", "p1 roll")
    (tmp_path / "mount").unlink()
    (tmp_path / "elsewhere").rename(tmp_path / "mount")
    assert not table.store.close()
    assert Journal(tmp_path / "mount" / "data" / FILE_NAME).last().lines == ["new maple"]


def test_two_tables_never_share_a_folder(table, open_table):
    with pytest.raises(Held):
        open_table(tolerant=True)


def test_the_wall_clock_may_jump_both_ways(open_table):
    chance = random.Random(SEED)
    options = {"wall": lambda: chance.choice([0, -1e9, 1.8e9, 4e9, 1e18]), "monotonic": lambda: 5}
    table, matches = open_table(**options), times(5, 200)
    for _ in range(matches):
        send(table, "new maple", "p1 heal 1", "p1 heal 2", "undo")
    table.store.close()
    table = open_table(**options)
    assert (table.head.match, table.match.p1.hp, table.clock()) == (matches, 201, 0)
    assert [entry.match for entry in table.store.last_of_each()] == list(range(1, matches + 1))
    assert [row.p1 for row in history.story(table.store.all_of(1)).entries] == [200, 201, 203, 201]
