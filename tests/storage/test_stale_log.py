"""A file that is put in another's place, beside the log that a power cut left of the old one."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.service.checks import doctor
from companion.storage import backup_files
from companion.storage.folder import FILE_NAME
from companion.storage.journal_file import JournalFile
from companion.table.match_store import ENTRIES
from companion.web.pairing import Pairings
from tests.storage.folders import (
    AUTOMATIC_BACKUP,
    LOG,
    PAGE,
    SAVED,
    history,
    history_in,
    pair,
    play,
    running,
    unplugged,
)
from tests.support import eventually, send

pytestmark = pytest.mark.usefixtures("backups_only_at_a_stop")


@pytest.fixture
def backups_only_at_a_stop(monkeypatch):
    monkeypatch.setattr("companion.storage.automatic_backup.DELAY_SECONDS", 3600)


def entries_of(file):
    return {row.seq: ENTRIES.decode(row) for row in JournalFile(file, alone=True).each_row()}


def faults(folder):
    return [found.text for found in doctor.check_data(folder, service_owns=False) if not found.well]


def backup_of(folder, file):
    backup_files.back_up(folder, file, ENTRIES)


def another_tables(folder, file):
    play(folder.with_name("other"), "new gaia", *["p1 roll"] * 40, seed=2)
    shutil.copy(folder.with_name("other") / FILE_NAME, file)


def older_copy(folder, file):
    shutil.copy(folder / FILE_NAME, file)
    play(folder, "p1 heal 1")


FILES = {
    "a backup": backup_of,
    "the automatic backup": lambda folder, file: shutil.copy(folder / AUTOMATIC_BACKUP, file),
    "an older copy": older_copy,
    "another table's journal": another_tables,
    "release 1.0's": lambda folder, file: shutil.copy(SAVED / "format-1-rich.sqlite", file),
    "release 1.1's": lambda folder, file: shutil.copy(SAVED / "format-2.sqlite", file),
}


def assert_taken_whole(folder, file):
    """By every reader, by a start, and by the backups that follow."""
    wanted = entries_of(file)
    shutil.copyfile(file, folder / FILE_NAME)
    assert history(folder) == wanted
    backup_files.back_up(folder, folder.with_name("again"), ENTRIES)
    assert entries_of(folder.with_name("again")) == wanted
    assert "Start the table" in faults(folder)[0]
    log = (folder / LOG).read_bytes()
    with running(folder) as table:
        assert history_in(table.store) == wanted
        assert "replaced-1" in table.store.notice
        seq = send(table, "new gaia").seq
    assert (folder / "replaced-1" / LOG).read_bytes() == log
    assert entries_of(folder / AUTOMATIC_BACKUP) == entries_of(folder / FILE_NAME)
    assert (faults(folder), list(folder.glob("damaged-*"))) == ([], [])
    return seq


@pytest.mark.parametrize("since", [0, 1, 30], ids="{} actions since".format)
@pytest.mark.parametrize("kind", FILES)
def test_the_file_is_taken_whole_and_the_old_matches_are_set_aside(tmp_path, kind, since):
    live, file = tmp_path / "live", tmp_path / "file"
    with running(live) as table:
        token = pair(table.store)
        send(table, "new maple", *["p1 heal 1"] * 20)
    FILES[kind](live, file)
    with running(live) as table:
        send(table, "show", *["p1 heal 1"] * since)
        old, cut = history(live), unplugged(table, tmp_path / "cut")
    assert assert_taken_whole(cut, file) > max(old)
    assert history(cut / "replaced-1") == old
    with running(cut) as table:
        assert Pairings(table.store).role_of(token) is None


@pytest.mark.parametrize("elsewhere", [2, 30], ids="{} actions elsewhere".format)
def test_a_copy_of_the_journal_that_was_played_on_elsewhere(tmp_path, elsewhere):
    play(tmp_path / "live", "new maple")
    laptop = shutil.copytree(tmp_path / "live", tmp_path / "laptop")
    play(laptop, *["p2 heal 1"] * elsewhere)
    with running(tmp_path / "live") as table:
        send(table, *["p1 heal 1"] * 5)
        cut = unplugged(table, tmp_path / "cut")
    assert_taken_whole(cut, laptop / FILE_NAME)


def killed_while_writing(source, file):
    """As an earlier release, or a backup, leaves a file: with a log that names no file."""
    live = shutil.copyfile(source, file.parent.with_name("open.sqlite"))
    with closing(sqlite3.connect(live, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        rows = database.execute("SELECT * FROM entries").fetchall()
        places = ", ".join("?" * len(rows[0]))
        database.execute("BEGIN")
        database.execute("DELETE FROM entries")
        database.executemany(f"INSERT INTO entries VALUES ({places})", rows)
        database.execute("COMMIT")
        for ending in ("", "-wal", "-shm"):
            shutil.copyfile(f"{live}{ending}", f"{file}{ending}")


@pytest.mark.parametrize("backup", ["format-1-rich", "format-2"])
@pytest.mark.parametrize("journal", ["format-1", "format-1-rich", "format-2"])
def test_a_log_of_an_earlier_release(tmp_path, journal, backup):
    folder, file = tmp_path / "data", SAVED / f"{backup}.sqlite"
    folder.mkdir()
    killed_while_writing(SAVED / f"{journal}.sqlite", folder / FILE_NAME)
    if journal != backup:
        assert_taken_whole(folder, file)
        return
    with running(folder) as table:
        assert (history_in(table.store), table.store.notice) == (entries_of(file), None)


def test_a_log_beside_a_replaced_automatic_backup(tmp_path):
    folder = tmp_path / "data"
    play(folder, "new maple", *["p1 heal 1"] * 20)
    sound = (folder / AUTOMATIC_BACKUP).read_bytes()
    killed_while_writing(SAVED / "format-2.sqlite", folder / AUTOMATIC_BACKUP)
    (folder / AUTOMATIC_BACKUP).write_bytes(sound)
    with running(folder) as table:
        assert table.store.notice is None
        send(table, "p1 roll")
    assert entries_of(folder / AUTOMATIC_BACKUP) == entries_of(folder / FILE_NAME)
    assert (folder / "replaced-1" / f"{AUTOMATIC_BACKUP}-wal").exists()


def test_a_log_beside_the_file_that_is_restored_counts_only_if_it_is_its_own(table, tmp_path):
    send(table, "new maple")
    backup_files.back_up(tmp_path / "data", tmp_path / "file", ENTRIES)
    send(table, "p1 heal 1")
    cut = unplugged(table, tmp_path / "cut")
    assert backup_files.restore(tmp_path / "own", cut / FILE_NAME, ENTRIES)[0].entries == 2
    shutil.copyfile(tmp_path / "file", cut / FILE_NAME)
    assert backup_files.restore(tmp_path / "stale", cut / FILE_NAME, ENTRIES)[0].entries == 1


def test_a_bigger_file_that_is_copied_over_the_journal_during_play_is_not_mixed_in(
    open_table, tmp_path, monkeypatch
):
    monkeypatch.setattr("companion.storage.writer.RETRY_SECONDS", 0.01)
    folder = tmp_path / "data"
    play(folder, "new maple", "p1 heal 1")
    another_tables(folder, tmp_path / "file")
    table = open_table()
    send(table, "p1 heal 1")
    ours = history(folder)
    shutil.copyfile(tmp_path / "file", folder / FILE_NAME)
    assert not send(table, "p1 heal 1").saved
    eventually(lambda: table.saved)
    assert history(folder) == ours | {4: table.head}


def test_a_start_after_a_power_cut_does_not_read_the_whole_journal(tmp_path, monkeypatch):
    play(tmp_path / "live", "new maple")
    with running(tmp_path / "live") as table:
        cuts = [unplugged(table, tmp_path / "idle")]
        send(table, "p1 heal 1")
        cuts.append(unplugged(table, tmp_path / "played"))
        table.store.backups.update()
        cuts.append(unplugged(table, tmp_path / "backed up"))
    monkeypatch.setattr(JournalFile, "check_structure", lambda _: pytest.fail("it read every page"))
    for cut, hp in zip(cuts, (200, 201, 201), strict=True):
        with running(cut) as table:
            assert (table.match.p1.hp, table.store.notice) == (hp, None)


def test_a_cut_between_a_frames_header_and_its_page_is_no_other_journal(tmp_path):
    """The log is being written over, so the page under that header is an old one."""
    folder, cuts = tmp_path / "data", []
    with running(folder) as table:
        send(table, "new maple first=p1", *["p1 heal 10"] * 20)
        table.store._committer.empty_log()
        for _ in range(4):
            before, saved = (folder / LOG).read_bytes(), table.seq
            send(table, "p1 heal 10")
            after = (folder / LOG).read_bytes()
            for start in range(32, len(after), 24 + PAGE):
                if after[start : start + 24] != before[start : start + 24]:
                    cut = unplugged(table, tmp_path / f"cut-{len(cuts)}")
                    (cut / LOG).write_bytes(after[: start + 24] + before[start + 24 :])
                    cuts.append((cut, saved))
    assert len(cuts) >= 8
    for cut, saved in cuts:
        with running(cut) as table:
            assert (table.seq >= saved, list(cut.glob("replaced-*"))) == (True, []), cut.name
