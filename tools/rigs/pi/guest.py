"""An emulated Raspberry Pi to boot, wire up and switch off."""

import re
import shlex
import socket
import subprocess
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from companion.devices.virtual.chip import Chip
from tools.rigs.common import Failed, cache, require

CACHE = cache("pi")
# A card is a folder, with an image of each of its two partitions.
BOOT_IMAGE, ROOT_IMAGE = "boot.fat", "root.qcow2"
# A panel's bus and address.
Place = tuple[int, int]
_HEADER = "/sys/kernel/debug/header"
_CHIPS = {4: "label=pinctrl-bcm2711 number=0", 5: "label=pinctrl-rp1 number=15"}
# An emulator is much quicker without the kernel's defences, and on a busy machine it starts slowly.
_KERNEL_OPTIONS = (
    "console=ttyAMA0 quiet mitigations=off nokaslr "
    "systemd.default_timeout_start_sec=900 systemd.default_device_timeout_sec=900"
)
NETWORKING = ("NetworkManager.service", "wpa_supplicant.service", "systemd-networkd.service")
_MOST_PANELS = 8
_END = b"\nexit status of the command: "


class Guest:
    """Boots `card`, and changes it, until a reboot. `extra` is a file that it sees as /dev/vdc."""

    def __init__(
        self,
        card: Path,
        panels: Sequence[Place],
        *,
        model: int = 4,
        extra: Path | None = None,
        without: Sequence[str] = (),
        cables: Sequence[Path] = (),
    ) -> None:
        """It boots sooner `without` some units. `cables` are terminals here, and virtio ports 2
        and up there."""
        self._chips: dict[Place, Chip] = defaultdict(lambda: Chip("ssd1306"))
        self._card = card
        self._shell, port = socket.socketpair()
        self._monitor, monitor = socket.socketpair()
        options = ["-M", "virt", "-cpu", "cortex-a72", "-smp", "2", "-m", "1024"]
        options += ["-display", "none", "-nic", "none", "-serial", f"file:{card}/console.log"]
        options += ["-no-reboot", "-device", "qemu-xhci"]
        options += ["-chardev", f"socket,id=monitor,fd={monitor.fileno()}", "-mon", "monitor"]
        options += ["-kernel", "kernel/vmlinuz", "-initrd", "ramdisk"]
        options += ["-dtb", f"trees/pi{model}.dtb"]
        kernel = [_KERNEL_OPTIONS, _CHIPS[model], f"panels={_listed(panels)}"]
        options += ["-append", " ".join([*kernel, *(f"systemd.mask={unit}" for unit in without)])]
        options += ["-device", "virtio-serial-device"]
        lines = [f"socket,fd={port.fileno()}", *(f"serial,path={cable}" for cable in cables)]
        for number, line in enumerate(lines, start=1):
            options += ["-chardev", f"{line},id=port{number}"]
            options += ["-device", f"virtserialport,chardev=port{number},nr={number}"]
        # The last is found first.
        drives = {
            "extra": (extra, "raw,readonly=on"),
            "boot": (card / BOOT_IMAGE, "raw"),
            "root": (card / ROOT_IMAGE, "qcow2"),
        }
        for name, (file, form) in drives.items():
            if file:
                options += ["-drive", f"if=none,id={name},format={form},file={file}"]
                options += ["-device", f"virtio-blk-device,drive={name}"]
        with port, monitor:
            command, ends = ["qemu-system-aarch64", *options], [port.fileno(), monitor.fileno()]
            self._qemu = subprocess.Popen(command, cwd=CACHE, pass_fds=ends)
        self._wait_for_prompt()

    def __enter__(self) -> "Guest":
        return self

    def __exit__(self, *fault: object) -> None:
        self.cut_power()

    def has_shut_down(self) -> bool:
        return self._qemu.poll() == 0

    def run(self, command: str, seconds: float = 900) -> bytes:
        """As root, in bash, once the guest is up. One that overruns costs the guest its power."""
        line = f"(eval {shlex.quote(command)}) </dev/null; printf '{_END.decode()}%03d' $?\n"
        output, deadline = bytearray(), time.monotonic() + seconds
        try:
            self._shell.sendall(line.encode())
            while not output[:-3].endswith(_END):
                self._shell.settimeout(max(0.001, deadline - time.monotonic()))
                if not (more := self._shell.recv(65536)):
                    raise OSError("the guest is off")
                output += more
        except OSError as fault:
            self.cut_power()
            raise Failed(f"{command}: {fault}") from None
        said, _, status = bytes(output).rpartition(_END)
        ending = said[-600:].decode(errors="replace")
        require(int(status) == 0, f"{command}: exit {int(status)}: {ending}")
        return said

    def text(self, command: str) -> str:
        return self.run(command).decode().strip()

    def set_pin(self, pin: int, level: int) -> None:
        self.run(f"echo {pin} {level} >{_HEADER}/pin")

    def pulse(self, pin: int, microseconds: int, level: int = 0) -> int:
        """Returns how long it really was, since a busy emulator stretches some."""
        order = f"echo {pin} {level} {microseconds} >{_HEADER}/pin"
        return int(self.run(f"{order} && cat {_HEADER}/pulse_us"))

    def drop_out(self, pin: int, microseconds: int) -> int:
        """One tap with a gap in its middle, whose true length it returns."""
        down, up = (f"echo {pin} {level} >{_HEADER}/pin" for level in (0, 1))
        gap = f"echo {pin} 1 {microseconds} >{_HEADER}/pin"
        wait = "read -t 0.04 <> <(:)"  # sleep would take far longer to start
        return int(self.run(f"{down}; {wait}; {gap}; {wait}; {up}; cat {_HEADER}/pulse_us"))

    def high_pins(self, pins: Sequence[int]) -> list[int]:
        """Of those that a program has claimed."""
        lines = self.text("cat /sys/kernel/debug/gpio")
        first = int(re.findall(r"GPIOs (\d+)-", lines)[0])
        return [pin for pin in pins if re.search(rf"gpio-{first + pin} .*\) \w+ +hi", lines)]

    def plug(self, panels: Sequence[Place]) -> None:
        """From now on these answer, and no others."""
        self.run(f"echo {_listed(panels)} >/sys/module/header/parameters/panels")

    def chip(self, place: Place) -> Chip:
        """The panel there, with all that it has been sent so far."""
        log, at = self.run(f"cat {_HEADER}/i2c"), 0
        while at < len(log):
            end = at + 4 + int.from_bytes(log[at + 2 : at + 4], "little")
            self._chips[log[at], log[at + 1]].receive(log[at + 4 : end])
            at = end
        return self._chips[place]

    def plug_stick(self, image: Path) -> None:
        self._order(f"drive_add 0 if=none,id=stick,format=raw,readonly=on,file={image}")
        self._order("device_add usb-storage,id=stick,drive=stick")

    def pull_stick(self) -> None:
        self._order("device_del stick")

    def copy_as_if_cut(self, path: Path) -> Path:
        """The card as a power cut would leave it now, without what is only in memory."""
        self._order("stop")
        copy_card(self._card, path)
        self._order("cont")
        return path

    def cut_power(self) -> None:
        self._qemu.kill()
        self._qemu.wait()
        self._shell.close()
        self._monitor.close()

    def _order(self, line: str) -> None:
        self._monitor.sendall(f"{line}\n".encode())
        said = self._wait_for_prompt()
        require(b"Error" not in said, f"{line}: {said[-200:]!r}")

    def _wait_for_prompt(self) -> bytes:
        said = b""
        while not said.endswith(b"(qemu) "):
            require(more := self._monitor.recv(65536), "QEMU has ended")
            said += more
        return said


def copy_card(card: Path, path: Path) -> Path:
    subprocess.run(["cp", "-r", "--sparse=always", card, path], check=True)
    return path


def _listed(panels: Sequence[Place]) -> str:
    numbers = [bus << 8 | address for bus, address in panels]
    return ",".join(map(str, numbers + [0] * (_MOST_PANELS - len(numbers))))
