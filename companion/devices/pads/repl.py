"""A board at MicroPython's prompt, through mpremote. Only `install` writes to its flash."""

import hashlib
from collections.abc import Callable
from itertools import count
from typing import Any

from companion.devices import frames
from companion.devices.build import Board, SeatSpec
from companion.devices.pads.firmware import PACKAGE, files

# A pad's whole main.py. It is how a board is known to be ours, so it must never change.
MAIN = f"from {PACKAGE}.main import pad, run\n\nrun()\n".encode()
KEPT_AS = "main.old"
# The first with the module `deflate`.
LEAST_MICROPYTHON = (1, 21)
_CHUNK_BYTES = 1024
_SOFT_RESET = b"\x04"
_ASKING = """
import binascii, machine, time
oled = Oled(panel_bus(board, machine, time))
oled.clear(board.get("driver", {driver!r}))
pins = [machine.Pin(number, machine.Pin.IN, machine.Pin.PULL_UP) for number in {pins}]
time.sleep_ms(1)
yes, no = Key("yes", pins[0], machine, time), Key("no", pins[1], machine, time)
asking = Asking(oled, yes, no, time)
"""


class Repl:
    def __init__(self, transport: Any) -> None:
        """It stops whatever program the board is running."""
        self._transport = transport
        self._rotate = 0
        transport.enter_raw_repl(soft_reset=False)

    def has_other_program(self) -> bool:
        """An empty main.py is what a cut leaves of ours."""
        transport = self._transport
        if "main.py" not in self._names():
            return False
        if transport.fs_stat("main.py").st_size not in (0, len(MAIN)):
            return True
        return bytes(transport.fs_readfile("main.py")) not in (b"", MAIN)

    def take_over(self, spec_for: Callable[[Board], SeatSpec]) -> Board:
        """Lends it as much of the firmware as `show` and `answer` need. Of its pins, only the
        panel's are driven."""
        # This ends whatever timers and interrupts a program left running.
        self._transport.enter_raw_repl(soft_reset=True)
        sources = files()
        for name in ("boards.py", "inputs.py", "oled.py", "asking.py"):
            self._transport.exec(sources[name])
        self._transport.exec("import sys\nboard = board_of(sys.implementation._machine)")
        board: Board = self._transport.eval("board['name']")
        spec = spec_for(board)
        pins = (spec.keys.push, spec.keys.d)
        self._transport.exec(_ASKING.format(driver=spec.panel.driver, pins=pins))
        self._rotate = spec.panel.rotate
        return board

    def show(self, frame: bytes) -> None:
        frame = frames.rotated(frame, self._rotate)
        self._transport.exec(f"asking.show(binascii.unhexlify('{frame.hex()}'))")

    def answer(self) -> bool | None:
        """What its own keys have said since the last time."""
        answer: bool | None = self._transport.eval("asking.answer()")
        return answer

    def is_too_old(self) -> bool:
        """After `take_over`: whether its MicroPython could not start the firmware."""
        return bool(self._transport.eval("sys.implementation.version[:2]") < LEAST_MICROPYTHON)

    def install(self) -> None:
        """Our main.py goes first and comes back last, so a cut at any point leaves no half of a
        firmware running. Someone else's stays until everything else is in place."""
        transport, is_others, names = self._transport, self.has_other_program(), self._names()
        if "main.py" in names and not is_others:
            transport.fs_rmfile("main.py")
        if PACKAGE in names:
            # A copy that was made by hand may have a folder of CPython's in it too.
            for name in self._names(PACKAGE):
                if name.endswith(".py"):
                    transport.fs_rmfile(f"{PACKAGE}/{name}")
        else:
            transport.fs_mkdir(PACKAGE)
        for name, content in files().items():
            self._write(f"{PACKAGE}/{name}", content)
        if is_others:
            choices = (f"{KEPT_AS}{number if number > 1 else ''}" for number in count(1))
            kept_as = next(name for name in choices if name not in names)
            transport.exec(f"import os\nos.rename('main.py', {kept_as!r})")
        self._write("main.py", MAIN)

    def leave(self) -> None:
        self._transport.exit_raw_repl()

    def restart(self) -> None:
        """After `take_over`: the board starts its main.py, if it has one. Not by a full reset:
        the dial may still be held, and on a MacroPad that calls up the boot loader."""
        self._transport.exec("asking.close()")
        self.leave()
        self._transport.serial.write(_SOFT_RESET)

    def _names(self, folder: str = "") -> list[str]:
        return [entry.name for entry in self._transport.fs_listdir(folder)]

    def _write(self, path: str, content: bytes) -> None:
        self._transport.fs_writefile(path, content, chunk_size=_CHUNK_BYTES)
        if self._transport.fs_hashfile(path, "sha256") != hashlib.sha256(content).digest():
            raise OSError(f"{path} did not arrive whole")
