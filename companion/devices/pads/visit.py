"""From a board that is no pad of ours, by way of a proposal and a yes, to one that is."""

import errno
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from companion.devices.build import Board, SeatSpec
from companion.devices.pads.link import Stranger
from companion.devices.pads.ports import Ports
from companion.devices.pads.proposals import Proposal, Proposals
from companion.devices.pads.repl import KEPT_AS, LEAST_MICROPYTHON, Repl

LISTEN_SECONDS = 0.2
# A port with no pad on it is left alone for so long, which also lets other programs in.
GREET_SECONDS = 5.0
WORKING = ("Setting up the pad", "Keep it plugged in. This takes a few seconds.")
_NAMES: dict[Board, str] = {"pico": "Pico", "macropad": "MacroPad"}
_KEPT = f"Its main.py will be renamed {KEPT_AS}."

log = logging.getLogger(__name__)


def blank(board: Board) -> tuple[str, str]:
    return "Set up a new pad?", f"A {_NAMES[board]} is plugged in that has no program yet."


class Visit:
    """To one port with no pad of ours on it, until it has been set up or is no longer wanted.

    A board that is blank, or has a pad's firmware, also asks on its own panel, so that the first
    pad needs no other screen. One with somebody else's program is left as it is until the yes.
    """

    def __init__(
        self,
        proposals: Proposals,
        ports: Ports,
        port: str,
        spec_for: Callable[[Board], SeatSpec],
        is_wanted: Callable[[], bool],
        greet: Callable[[], Stranger | None],
    ) -> None:
        """`is_wanted` says whether the table still runs, with a seat free and this port there.
        `greet` says what answers on the port now, or None for a pad of ours."""
        self._proposals, self._ports, self._port = proposals, ports, port
        self._spec_for, self._is_wanted = spec_for, is_wanted
        self._greet, self._greeted_at = greet, time.monotonic()
        self._has_woken = False

    def pay(self, stranger: Stranger) -> None:
        try:
            if stranger.pad_id or (stranger.is_idle and self._is_blank()):
                is_set_up = self._ask_on_its_panel(stranger)
            else:
                is_set_up = self._ask_elsewhere(is_silent=not stranger.is_idle)
        finally:
            self._proposals.withdraw(self._port)
        # After a no, it is left alone until it is plugged in again.
        while not (is_set_up or self._has_woken) and self._is_wanted():
            time.sleep(LISTEN_SECONDS)

    @contextmanager
    def _prompt(self) -> Iterator[Repl]:
        transport = self._ports.open_repl(self._port)
        # Not the transport's own `close`, which fails on an unplugged port and leaves it open.
        with closing(transport.serial):
            yield Repl(transport)

    def _is_blank(self) -> bool:
        with self._prompt() as repl:
            is_blank = not repl.has_other_program()
            repl.leave()
        return is_blank

    def _ask_on_its_panel(self, stranger: Stranger) -> bool:
        with self._prompt() as repl:
            board = repl.take_over(self._spec_for)
            title, text = blank(board)
            if stranger.pad_id:
                title, text = "Update a pad?", f"A {_NAMES[board]} has another release's program."
            if repl.has_other_program():
                text = f"{text} {_KEPT}"
            return self._set_up(repl, self._proposals.make(self._port, title, text))

    def _ask_elsewhere(self, *, is_silent: bool) -> bool:
        text = f"A board with another program is plugged in. {_KEPT}"
        proposal = self._proposals.make(self._port, "Make it a pad?", text)
        if not self._wait_for(proposal, self._greet_again if is_silent else lambda: None):
            return False
        with self._prompt() as repl:
            repl.take_over(self._spec_for)
            return self._set_up(repl, proposal)

    def _greet_again(self) -> bool | None:
        """A silent board may be a pad that was only held up. If it answers, the proposal is off."""
        if time.monotonic() >= self._greeted_at + GREET_SECONDS:
            self._has_woken = self._greet() != Stranger()
            self._greeted_at = time.monotonic()
        return False if self._has_woken else None

    def _set_up(self, repl: Repl, proposal: Proposal) -> bool:
        while True:
            if proposal.said is None:
                repl.show(self._proposals.draw(proposal.title, proposal.text, True))
            is_agreed = self._wait_for(proposal, repl.answer)
            if not is_agreed or (fault := self._install(repl)) is None:
                repl.restart()
                return is_agreed
            text = f"A pad was not set up: {fault}"
            proposal = self._proposals.make(self._port, "Try again?", text)

    def _wait_for(self, proposal: Proposal, listen: Callable[[], bool | None]) -> bool:
        while not proposal.answered.wait(LISTEN_SECONDS) and self._is_wanted():
            if (said := listen()) is not None:
                proposal.answer(said)
        self._proposals.changed()
        return bool(proposal.said)

    def _install(self, repl: Repl) -> str | None:
        """Returns what went wrong, if the board is still there to try again."""
        if repl.is_too_old():
            return "it needs MicroPython {}.{} or newer.".format(*LEAST_MICROPYTHON)
        repl.show(self._proposals.draw(*WORKING, False))
        try:
            repl.install()
        # mpremote raises OSError for a fault of the flash, and errors of its own for the rest.
        except Exception as fault:
            repl.answer()  # which raises in turn if the board has gone
            log.warning("The board on %s was not set up: %r", self._port, fault)
            return "its flash is full." if _is_full(fault) else "the log says why."
        log.info("The board on %s has this table's firmware now", self._port)
        return None


def _is_full(fault: Exception) -> bool:
    return isinstance(fault, OSError) and fault.errno == errno.ENOSPC
