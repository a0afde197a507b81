"""An emulated Pico or MacroPad with its panel and contacts. All times are emulated milliseconds."""

import json
import mmap
import os
import select
import subprocess
import sys
import tty
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from companion.devices.build import Board
from companion.devices.virtual.chip import Chip
from tools.rigs.common import ROOT, cache, require

HERE = Path(__file__).parent
CACHE = cache("pico")


class Pico:
    """It starts with MicroPython and no files. `port` is its USB serial line."""

    def __init__(self, board: Board, folder: Path, stack: ExitStack, serial: int = 1) -> None:
        """Boards with different numbers as `serial` have different unique ids."""
        self.board = board
        self.now, self.boots, self.flash_writes = 0.0, 0, 0
        self.chip = Chip("sh1106" if board == "macropad" else "ssd1306")
        # All that the lights have been sent, and when the speaker's amplifier was on.
        self.lights: list[bytes] = []
        self.amplifier_times: list[float] = []
        # When the host sent something, and when each message to the panel ended.
        self.host_times: list[float] = []
        self.panel_times: list[float] = []
        self._stack = stack
        self._edges: list[tuple[float, int, bool]] = []
        self._quarter, self._spoke = 0, False
        self._is_cut = False
        self.port = folder / "port"
        self._plug_in()
        stack.callback(lambda: os.close(self._usb))
        with open(folder / "clock", "w+b") as file:
            file.truncate(8)
            self._clock = memoryview(mmap.mmap(file.fileno(), 8)).cast("d")
        self._clock_settings = {"PYTHONPATH": str(HERE / "clock"), "RIG_CLOCK": file.name}
        command = ["node", str(HERE / "emulator.mjs"), str(CACHE), board, str(serial)]
        self._emulator = stack.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        )

    def start_beside(self, *command: object, cwd: Path = ROOT) -> subprocess.Popen[bytes]:
        """A Python program on this machine, whose time.monotonic is the emulator's."""
        process = subprocess.Popen(
            [str(word) for word in command],
            cwd=cwd,
            env=os.environ | self._clock_settings,
            stdout=sys.stderr,
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process

    def mpremote(self, *words: str, cwd: Path = ROOT) -> None:
        """As an owner would use it, with no table running."""
        self.wait_for("USB", lambda: self.boots)
        self.run_to(self.now + 300)
        tool = (sys.executable, "-m", "mpremote", "connect", self.port.resolve())
        process = self.start_beside(*tool, *words, cwd=cwd)
        self.wait_for("mpremote", lambda: process.poll() is not None, most=60_000)
        require(process.returncode == 0, "mpremote failed")

    def pull_cable(self) -> None:
        """And plugs it in again. The flash keeps what it has been given so far."""
        self.port.unlink()
        os.close(self._usb)
        self.chip.power_cycle()
        self._is_cut = True
        self._plug_in()
        self.step()

    def _plug_in(self) -> None:
        self._usb, far_end = os.openpty()
        tty.setraw(far_end)
        self.port.symlink_to(os.ttyname(far_end))
        os.close(far_end)

    def step(self, patience: int = 1, skip: int = 0) -> None:
        """One millisecond, once the host has spoken or had so many real ones to. Before it, the
        processor stands still for `skip` more."""
        poll = select.poll()
        poll.register(self._usb, select.POLLIN)
        # Time stands still for the host's answer, so that a busy machine gives the same figures.
        events = dict(poll.poll(max(patience, 50 if self._spoke else 0))).get(self._usb, 0)
        sent = os.read(self._usb, 4096) if events & select.POLLIN else b""
        if sent:
            self.host_times.append(self.now)
        is_open = not events & select.POLLHUP
        request = {"usb": sent.hex(), "open": is_open, "pins": self._edges, "cut": self._is_cut}
        self._is_cut = False
        print(json.dumps(request | {"skip": skip}), file=self._emulator.stdin, flush=True)
        answer = self._emulator.stdout.readline() if self._emulator.stdout else ""
        require(answer, "the emulator has stopped")
        reply = json.loads(answer)
        self.now, self.boots, self._edges = reply["now"], reply["boots"], []
        self._clock[0] = self.now / 1000
        self.flash_writes = reply["flashWrites"]
        self.lights += map(bytes.fromhex, reply["lights"])
        if reply["amplifier"]:
            self.amplifier_times.append(self.now)
        self._spoke = is_open and bool(reply["usb"])
        if self._spoke:
            os.write(self._usb, bytes.fromhex(reply["usb"]))
        for ended, message in reply["panel"]:
            self.panel_times.append(ended)
            self.chip.receive(bytes.fromhex(message))

    def run_to(self, time: float, patience: int = 1) -> None:
        while self.now < time:
            self.step(patience)

    def wait_for(self, what: str, is_done: Callable[[], object], most: float = 5000) -> None:
        end = self.now + most
        while not is_done():
            require(self.now <= end, f"waited {most} ms for {what}")
            self.run_to(self.now + 20)

    def press(self, pin: int, at: float, length: float, bounces: int = 3) -> float:
        """Like `turn`, it plans the edges, and returns when they will end."""
        for time, level in ((at, False), (at + length, True)):
            for edge in range(1 + 2 * bounces):
                self._edges.append((time + edge * 0.4, pin, level if edge % 2 == 0 else not level))
        return at + length

    def turn(self, pins: tuple[int, int], detents: int, at: float, per_second: float) -> float:
        for _ in range(4 * abs(detents)):
            before, self._quarter = self._quarter, (self._quarter + (1 if detents > 0 else -1)) % 4
            at += 1000 / per_second / 4
            for pin, closed in zip(pins, ((1, 2), (2, 3)), strict=True):
                if (before in closed) != (self._quarter in closed):
                    self._edges.append((at, pin, self._quarter not in closed))
        return at
