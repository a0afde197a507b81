"""The table puts its firmware on a board: only after a yes, and safely."""

import time
from contextlib import closing
from itertools import count
from queue import SimpleQueue

import pytest

from companion.devices import frames
from companion.devices.build import load_build
from companion.devices.pads.firmware import PACKAGE, files, firmware
from companion.devices.pads.repl import MAIN, Repl
from companion.devices.pads.rig import PadRig
from companion.devices.rig import Signals
from companion.games.registry import drawings
from companion.service.app import App
from companion.service.checks.doctor import check_pads
from companion.service.pad_proposals import PadProposals, draw_proposal
from tests.pads.bench import OLD_MAIN, Bench, Board
from tests.support import ROOT, eventually, shows

PUSH, A, D = 0, 1, 6
HOLD, TAP = 0.6, 0.06
ROBOT = b"while True:\n    drive()\n"
INSTALLED = {PACKAGE: None, "main.py": MAIN} | {f"{PACKAGE}/{n}": c for n, c in files().items()}


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    for name, seconds in (
        ("rig.SCAN_SECONDS", 0.01),
        ("rig.GREET_SECONDS", 0.01),
        ("visit.GREET_SECONDS", 0.01),
        ("visit.LISTEN_SECONDS", 0.01),
        ("link.HELLO_SECONDS", 0.05),
    ):
        monkeypatch.setattr(f"companion.devices.pads.{name}", seconds)


class Box:
    """A table with no screen but its pads'. The test's thread is its loop."""

    def __init__(self, table, stack, boards):
        self.rig = PadRig(load_build("macropad"), Bench(*boards), Signals(), {})
        stack.enter_context(closing(self.rig))
        self.app = App(table, self.rig, ["p1", "p2"], time.monotonic, drawings=drawings())
        self._jobs = SimpleQueue()
        self.proposals = PadProposals(self.app, self._jobs.put).proposals

    def until(self, condition):
        def turned():
            while not self._jobs.empty():
                self._jobs.get()()
            self.app.turn()
            return condition()

        return eventually(turned)

    def until_shown(self, board, words):
        self.until(lambda: shows(frames.unpack(board.machine.chip.display().frame), words))

    def until_heard(self, board):
        """Its keys have been asked after twice, so whatever they said has been acted on."""
        commands = board.commands
        self.until(lambda: board.commands > commands + 2)


@pytest.fixture
def plug(table, stack):
    return lambda *boards: Box(table, stack, boards)


def test_two_blank_pads_are_set_up_with_no_other_screen(plug):
    one, two = Board("one"), Board("two", "pico")
    box = plug(one, two)
    for board in (one, two):
        box.until_shown(board, "Set up a new pad?")
    one.press(PUSH, TAP)
    one.press(A, HOLD)
    box.until_heard(one)
    assert (one.flash, two.flash) == ({}, {})

    one.press(PUSH, HOLD)
    box.until_shown(one, "A Pico is plugged in")
    assert (one.flash, two.flash) == (INSTALLED, {})
    two.press(18, HOLD)
    for board in (one, two):
        box.until_shown(board, "Pick a game below")
    assert (two.flash, box.proposals.current()) == (INSTALLED, [])

    # Each has its own board's pins, whichever the build is for.
    two.press(10, TAP)
    assert box.until(lambda: box.app.table.head.lines) == ["p2 roll"]


def test_the_other_pad_can_say_yes_and_a_stray_press_there_is_no_final_no(plug):
    working, blank = Board("one", flash=INSTALLED), Board("two")
    box = plug(working, blank)
    box.until_shown(working, "Set up a new pad?")
    working.press(D, TAP)
    box.until_shown(working, "Pick a game below")
    box.until_heard(blank)
    assert ([proposal.said for proposal in box.proposals.current()], blank.flash) == ([None], {})

    blank.plugged = False
    box.until(lambda: not box.proposals.current())
    blank.plug_in()
    box.until_shown(working, "Set up a new pad?")
    working.press(PUSH, HOLD)
    box.until_shown(blank, "Pick a game below")


def test_a_no_leaves_the_board_dark_and_alone_until_it_is_plugged_in_again(plug):
    board = Board()
    box = plug(board)
    box.until_shown(board, "Set up a new pad?")
    board.press(D, TAP)
    box.until(lambda: board.machine.chip.display().contrast is None)
    written, looks = [], []
    board.write = written.append
    box.rig._ports.has = lambda name: looks.append(name) or board.plugged
    box.until(lambda: len(looks) > 20)
    assert (written, board.flash, box.proposals.current()) == ([], {}, [])
    del board.write
    board.plugged = False
    box.until(lambda: not any(thread.is_alive() for thread in box.rig._threads.values()))
    board.plug_in()
    box.until_shown(board, "Set up a new pad?")


def test_a_contact_that_is_closed_from_the_start_or_a_dark_panel_says_no_yes(plug):
    board = Board()
    board.machine.drive(PUSH, True)
    box = plug(board)
    box.until_shown(board, "Set up a new pad?")
    board.skipped += 5
    box.until_heard(board)
    board.machine.drive(PUSH, False)
    board.skipped += firmware("asking").LIT_MS / 1000
    box.until(lambda: board.machine.chip.display().contrast is None)
    board.press(PUSH, HOLD)
    box.until_shown(board, "Set up a new pad?")
    box.until_heard(board)
    assert board.flash == {}


@pytest.mark.parametrize(("program", "interrupted"), [(ROBOT, 0), (b"blink()\n", 1)])
def test_another_program_is_left_be_until_a_yes_that_names_it_and_is_then_kept(
    plug, program, interrupted
):
    theirs = {"main.py": program, "main.old": b"earlier", "notes.txt": b"mine"}
    board = Board(flash=theirs)
    box = plug(board)
    (proposal,) = box.until(box.proposals.current)
    assert "Its main.py will be renamed" in proposal.text
    assert (board.flash, board.interrupted, board.machine.Pin) == (theirs, interrupted, {})
    proposal.answer(True)
    box.until_shown(board, "Pick a game below")
    assert board.flash == theirs | INSTALLED | {"main.old2": program}


def test_a_pad_that_was_only_silent_for_a_while_joins_without_a_question(plug):
    board = Board(flash={"main.py": ROBOT})
    box = plug(board)
    box.until(box.proposals.current)
    board.flash.update(INSTALLED)
    board.start()
    box.until_shown(board, "Pick a game below")
    assert (box.proposals.current(), board.interrupted) == ([], 0)


def test_an_old_pad_asks_for_its_own_update(plug):
    board = Board(board="pico", flash={"main.py": OLD_MAIN})
    box = plug(board)
    for words in ("Update a pad?", "main.old"):
        box.until_shown(board, words)
    board.press(18, HOLD)
    box.until_shown(board, "Pick a game below")


def test_a_full_flash_is_explained_and_spares_the_program_that_was_there(plug):
    board = Board(flash={"main.py": ROBOT})
    board.flash.room = 5000
    box = plug(board)
    box.until(box.proposals.current)[0].answer(True)
    box.until_shown(board, "full.")
    assert board.flash["main.py"] == ROBOT
    board.flash.room = 10**6
    board.press(PUSH, HOLD)
    box.until_shown(board, "Pick a game below")


def test_a_micropython_that_is_too_old_is_named_and_nothing_is_written(plug):
    board = Board(flash={"main.py": OLD_MAIN}, version=(1, 20, 0))
    box = plug(board)
    box.until_shown(board, "Update a pad?")
    board.press(PUSH, HOLD)
    box.until_shown(board, "1.21")
    assert board.flash == {"main.py": OLD_MAIN}


def test_a_cable_pulled_half_way_leads_to_the_same_question(plug):
    board = Board()
    box = plug(board)
    box.until_shown(board, "Set up a new pad?")
    board.flash.mkdir = lambda path: (
        board.flash.update({path: None}),
        setattr(board, "cut_at", board.commands + 40),
    )
    board.press(PUSH, HOLD)
    box.until(lambda: not board.plugged and not box.proposals.current())
    assert {} != board.firmware() != files()
    board.plug_in()
    box.until_shown(board, "Set up a new pad?")
    board.press(PUSH, HOLD)
    box.until_shown(board, "Pick a game below")


@pytest.mark.parametrize(
    "before",
    [{}, {"main.py": ROBOT}, INSTALLED | {f"{PACKAGE}/pad.py": b"old", f"{PACKAGE}/gone.py": b""}],
    ids=["blank", "another program", "an older firmware"],
)
def test_a_cut_at_any_command_loses_nothing_and_starts_no_half_firmware(before):
    kept = {"main.old": ROBOT} if ROBOT in before.values() else {}
    for cut_at in count(1):
        board = Board()
        board.flash.update(before)
        board.cut_at = cut_at
        try:
            Repl(board).install()
            break
        except OSError:
            assert board.flash.get("main.py") != MAIN or board.flash in (before, INSTALLED | kept)
        board.plugged = True
        Repl(board).install()
        assert board.flash == INSTALLED | kept
    assert (cut_at > 50, board.flash) == (True, INSTALLED | kept)


def test_a_file_that_arrives_damaged_is_never_started():
    board = Board()
    write = board.fs_writefile
    board.fs_writefile = lambda path, data, **how: write(path, data.replace(b"a", b"b", 1), **how)
    with pytest.raises(OSError, match="did not arrive whole"):
        Repl(board).install()
    assert "main.py" not in board.flash


def test_the_doctor_only_says_what_it_found(stack):
    boards = Board("one"), Board("two", flash={"main.py": OLD_MAIN})
    build = load_build("macropad")
    rig = stack.enter_context(closing(PadRig(build, Bench(*boards), Signals(), {})))
    eventually(lambda: len(rig.faults) == 2)
    said = " ".join(finding.text for finding in check_pads(build, rig, 0))
    assert "one has no firmware. Say yes" in said
    assert "two has another release's firmware. Say yes" in said
    assert [board.interrupted for board in boards] == [0, 0]


@pytest.mark.parametrize("flash", [{}, {"main.py": OLD_MAIN}, {"main.py": ROBOT}], ids=str)
def test_each_question_fits_the_panel_to_its_last_word(plug, flash):
    box = plug(Board(flash=flash))
    (proposal,) = box.until(box.proposals.current)
    picture = frames.unpack(draw_proposal(proposal.title, proposal.text, True))
    assert shows(picture, proposal.text.split()[-1])


def test_a_board_that_was_set_up_by_hand_is_known_as_ours():
    assert (ROOT / "firmware" / "main.py").read_bytes() == MAIN
