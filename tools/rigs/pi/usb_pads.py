"""Checks of the manual's shortest road: a first boot with two blank MacroPads, and nothing else.

Each pad is an emulated RP2040 with bare MicroPython. The guest's kernel makes a USB device with a
MacroPad's id, and passes its bytes on, so the service meets udev's rules and a real /dev/ttyACM.
"""

import threading
import time
from collections import deque
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from companion import __version__
from companion.devices import frames
from companion.devices.build import load_build
from tools.gestures import shows
from tools.rigs.common import require
from tools.rigs.pi.box import UNIT, Box, until
from tools.rigs.pi.first_boot import read_log
from tools.rigs.pico.pico import Pico

_GADGETS = "/sys/kernel/config/usb_gadget"
_PLUG_IN = f"""
set -e
modprobe dummy_hcd num=2 && modprobe libcomposite
for n in 0 1; do
  mkdir {_GADGETS}/$n && cd {_GADGETS}/$n
  echo 0x239a >idVendor && echo 0x80f2 >idProduct
  mkdir configs/c.1 functions/acm.$n && ln -s functions/acm.$n configs/c.1
  echo dummy_udc.$n >UDC
  cable="exec 3<>$(echo /dev/vport?p$((n + 2))) 4<>/dev/ttyGS$n; stty raw -echo <&4"
  systemd-run --quiet --property=Restart=always bash -c "$cable; cat <&3 >&4 & cat <&4 >&3"
done
"""
_SEAT = load_build("macropad").seats.p1
_KEYS = _SEAT.keys.wired() | {"least amount": _SEAT.amounts[0].pin}
_TAP_MS, _HOLD_MS = 100, 800
# Short enough for no key to go down and come up within it.
_LONGEST_SKIP_MS = 20


class UsbPad:
    """The Pi doesn't wait for it, so its clock skips to keep real time, as a pad's crystal does."""

    def __init__(self, serial: int, stack: ExitStack) -> None:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        self._board = Pico("macropad", folder, stack, serial)
        self.port = self._board.port
        self._presses: deque[tuple[int, int]] = deque()
        self._stack, self._is_over = stack, False

    def power_on(self) -> None:
        thread = threading.Thread(target=self._run)
        thread.start()
        self._stack.callback(self._stop, thread)

    def press(self, key: str, milliseconds: int = _TAP_MS) -> None:
        self._presses.append((_KEYS[key], milliseconds))
        until(lambda: not self._presses, "the emulated pad has stopped", 120)
        time.sleep(2)

    def wait_for(self, text: str, seconds: float = 120) -> None:
        def is_shown() -> bool:
            return shows(frames.unpack(self._board.chip.display().frame), text)

        until(is_shown, f"a pad didn't show: {text}", seconds)

    def _run(self) -> None:
        board, started, released_at = self._board, time.monotonic(), None
        while not self._is_over:
            behind = int((time.monotonic() - started) * 1000 - board.now)
            board.step(skip=max(0, min(behind, _LONGEST_SKIP_MS)))
            if self._presses and released_at is None:
                pin, milliseconds = self._presses[0]
                released_at = board.press(pin, board.now + 1, milliseconds)
            elif released_at is not None and board.now > released_at + _TAP_MS:
                self._presses.popleft()
                released_at = None

    def _stop(self, thread: threading.Thread) -> None:
        self._is_over = True
        thread.join()


class ShortestRoad:
    """Its checks follow on from each other, in the order in which they stand."""

    def __init__(self, box: Box, *pads: UsbPad) -> None:
        self._box, self._pads = box, pads

    def installs(self) -> None:
        guest = self._box.guest
        guest.run(_PLUG_IN)
        for pad in self._pads:
            pad.power_on()
        until(lambda: "is installed" in read_log(guest), "it never finished", 1800, pause=15)
        log = read_log(guest)
        require("The build is macropad" in log and "restarting" not in log, log)

    def sets_both_pads_up(self) -> None:
        for pad in self._pads:
            pad.wait_for("Set up a new pad?", 600)
            pad.press("push", _HOLD_MS)
            pad.wait_for("Setting up the pad")
        for pad in self._pads:
            pad.wait_for(f"{__version__} is installed", 900)

    def clears_the_notes(self) -> None:
        for pad in self._pads:
            pad.press("d")
            pad.wait_for("Pick a game below")

    def plays(self) -> None:
        self._pads[0].press("a")  # MapleStory, on the first screen.
        # Whoever won the flip starts it.
        for pad in self._pads:
            if not self._box.show()["state"]:
                pad.press("push")
        until(lambda: self._box.show()["state"], "no match started")
        self._box.do("new maple hp=200,200 first=p1")
        seats = sorted(self._hit_on(pad) for pad in self._pads)
        require(seats == ["p1", "p2"], f"the pads play for {seats}")

    def takes_a_pad_back(self) -> None:
        pad, guest = self._pads[0], self._box.guest
        seat = self._hit_on(pad)

        def last_logged(text: str) -> bool:
            return text in guest.text(f"journalctl -t {UNIT} -o cat -n 5 | grep -i pad | tail -1")

        guest.run(f"echo >{_GADGETS}/0/UDC")
        until(lambda: guest.text("ls /dev/ttyACM* | wc -l") == "1", "its port is still there")
        guest.run(f"echo dummy_udc.0 >{_GADGETS}/0/UDC")
        until(lambda: last_logged(f"is {seat.upper()}'s"), "it didn't come back", 60)
        require(self._hit_on(pad) == seat, "it has changed seats")

    def _hit_on(self, pad: UsbPad) -> str:
        """With a spare key and a push. Returns the seat that took it."""
        before = self._box.show()
        pad.press("least amount")
        pad.press("push")
        until(lambda: self._box.show()["seq"] > before["seq"], "its keys did nothing")
        after = self._box.show()["state"]
        lost = {seat: before["state"][seat]["hp"] - after[seat]["hp"] for seat in ("p1", "p2")}
        require(sorted(lost.values()) == [0, 10], f"they lost {lost}")
        return "p1" if lost["p1"] else "p2"
