"""Checks of the manual's shortest road: a first boot with two MacroPads, and nothing on the header.

Each pad is the real firmware, running on this machine. The guest's kernel makes a USB device with a
MacroPad's id, and passes its bytes on, so the service meets udev's rules and a real /dev/ttyACM.
"""

import socket
import threading
import time

from companion import __version__
from companion.devices import frames
from companion.devices.build import load_build
from companion.devices.virtual.pads import VirtualPad
from tools.gestures import shows
from tools.rigs.common import require
from tools.rigs.pi.box import UNIT, Box, until
from tools.rigs.pi.first_boot import read_log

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


class UsbPad:
    """It has its firmware already. `plug` is the Pi's end of its cable."""

    def __init__(self, name: str) -> None:
        self._pad = VirtualPad(name, "sh1106", "macropad", lambda: None)
        self._cable, self.plug = socket.socketpair()
        for carry in (self._listen, self._speak):
            threading.Thread(target=carry, daemon=True).start()

    def tap(self, key: str) -> None:
        self._pad.replay(_KEYS[key], 0.08)
        time.sleep(2)

    def reads(self, text: str) -> bool:
        return shows(frames.unpack(self._pad.machine.chip.display().frame), text)

    def _listen(self) -> None:
        while heard := self._cable.recv(4096):
            self._pad.write(heard)

    def _speak(self) -> None:
        while True:
            self._cable.sendall(self._pad.read(1))


class ShortestRoad:
    """Its checks follow on from each other, in the order in which they stand."""

    def __init__(self, box: Box, *pads: UsbPad) -> None:
        self._box, self._pads = box, pads

    def installs(self) -> None:
        guest = self._box.guest
        guest.run(_PLUG_IN)
        until(lambda: "is installed" in read_log(guest), "it never finished", 1800, pause=15)
        log = read_log(guest)
        require("The build is macropad" in log and "restarting" not in log, log)

    def tells_both_pads(self) -> None:
        for pad in self._pads:
            self._wait_for(pad, f"{__version__} is installed", 600)
            pad.tap("d")
            self._wait_for(pad, "Pick a game below")

    def plays(self) -> None:
        self._pads[0].tap("a")  # MapleStory, on the first screen.
        # Whoever won the flip starts it.
        for pad in self._pads:
            if not self._box.show()["state"]:
                pad.tap("push")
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
        pad.tap("least amount")
        pad.tap("push")
        until(lambda: self._box.show()["seq"] > before["seq"], "its keys did nothing")
        after = self._box.show()["state"]
        lost = {seat: before["state"][seat]["hp"] - after[seat]["hp"] for seat in ("p1", "p2")}
        require(sorted(lost.values()) == [0, 10], f"they lost {lost}")
        return "p1" if lost["p1"] else "p2"

    def _wait_for(self, pad: UsbPad, text: str, seconds: float = 60) -> None:
        until(lambda: pad.reads(text), f"a pad didn't show: {text}", seconds)
