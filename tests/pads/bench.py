"""Boards to plug into a real PadRig. mpremote's own file code runs on each, and this Python stands
in for its prompt. `make test-pico` has the real prompt, on a real flash file system."""

import builtins
import errno
import io
import threading
import time
from types import SimpleNamespace

from mpremote.transport import Transport, TransportExecError
from mpremote.transport_serial import SerialTransport

from companion.devices.pads import lines
from companion.devices.pads.firmware import PACKAGE, files
from companion.devices.pads.repl import MAIN
from companion.devices.virtual.pads import VirtualPad
from companion.devices.virtual.pico import Machine, Ticks

OLD_MAIN = b"from pad.pad import Pad\n"
_BUILT_FOR = {"pico": "Raspberry Pi Pico", "macropad": "Adafruit Feather RP2040"}
_FOLDER, _FILE = 0x4000, 0x8000


class Flash(dict):
    """Contents by path, with None for a folder. As on littlefs, a file is empty until closed."""

    room = 10**6

    def open(self, path, mode):
        if mode == "rb":
            return io.BytesIO(self[path])
        self[path], parts = b"", []

        def close():
            if sum(map(len, [*parts, *filter(None, self.values())])) > self.room:
                raise OSError(errno.ENOSPC)
            self[path] = b"".join(parts)

        return SimpleNamespace(write=parts.append, close=close)

    def ilistdir(self, folder=""):
        places = [(path.rpartition("/"), content) for path, content in self.items()]
        inside = [(name, content) for (where, _, name), content in places if where == folder]
        return [(name, _FOLDER if content is None else _FILE, 0) for name, content in inside]

    def stat(self, path):
        return (_FILE, 0, 0, 0, 0, 0, len(self[path]), 0, 0, 0)

    def mkdir(self, path):
        self[path] = None

    def remove(self, path):
        del self[path]

    def rename(self, old, new):
        self[new] = self.pop(old)


class Board(Transport):
    """It is its own port and its own transport."""

    eval = SerialTransport.eval

    def __init__(self, name="one", board="macropad", flash=(), version=(1, 25, 0, "")):
        self._micropython = SimpleNamespace(_machine=_BUILT_FOR[board], version=version)
        self.name, self.board, self.flash = name, board, Flash(flash)
        self.serial = SimpleNamespace(write=lambda soft_reset: self.start(), close=self.close)
        self.interrupted = self.commands = 0
        # The number of the command at which its cable is pulled.
        self.cut_at = None
        self.skipped = 0.0
        self.lock = threading.Lock()
        self.plug_in()

    def plug_in(self):
        self.machine = Machine(self.name.encode(), "ssd1306", self.board)
        self.start()
        self.plugged = True

    def start(self):
        """It goes from one program to the next at a stroke, since the table's thread is looking."""
        program, pad = self.flash.get("main.py", b""), None
        if program == MAIN:
            assert self.firmware() == files(), "half a firmware was started"
            pad = VirtualPad(self.name, "ssd1306", self.board, lambda: None)
            self.machine = pad.machine
        self._said, self._names, self.pad, self._program = b"", {}, pad, program

    def firmware(self):
        inside = f"{PACKAGE}/"
        return {p.removeprefix(inside): c for p, c in self.flash.items() if p.startswith(inside)}

    def press(self, pin, seconds):
        if self.pad:
            self.pad.replay(pin, seconds)
            return
        with self.lock:
            for closed, lasts in ((True, seconds), (False, 0.01)):
                self.machine.drive(pin, closed)
                self.skipped += lasts

    def read(self, seconds):
        self._require_cable()
        if self.pad:
            return self.pad.read(min(seconds, 0.05))
        said, self._said = self._said, b""
        time.sleep(0 if said else min(seconds, 0.05))
        return said

    def write(self, data):
        self._require_cable()
        if self.pad:
            self.pad.write(data)
        elif self._program == OLD_MAIN:
            for hello in lines.Reader().feed(data):
                self._said += lines.seal(f"PAD 1 {hello.split()[2]} {self.name.encode().hex()}")
        elif b"while True" not in self._program:
            self._said += data.strip(b"\n").replace(b"\r", b"\r\nSyntaxError\r\n>>> ")

    def interrupt(self):
        """A read is short anyway."""

    def close(self):
        """It runs on."""

    def enter_raw_repl(self, soft_reset):
        self.interrupted += 1

    def exit_raw_repl(self):
        """Only a soft reset would start its program again."""

    def exec(self, command, data_consumer=None):
        self.commands += 1
        if self.commands == self.cut_at:
            self.plugged = False
        self._require_cable()
        printed = io.StringIO()
        modules = {
            "os": self.flash,
            "machine": self.machine,
            "time": self._names.setdefault("_ticks", Ticks(lambda: self.skipped)),
            "sys": SimpleNamespace(implementation=self._micropython),
        }
        self._names.setdefault("__builtins__", dict(vars(builtins))).update(
            __import__=lambda name, *more: modules[name] if name in modules else __import__(name),
            open=self.flash.open,
            print=lambda *words, **how: print(*words, **how, file=printed),
        )
        try:
            with self.lock:
                exec(command, self._names)
        except OSError as fault:
            raise TransportExecError(b"", f"OSError: {fault}") from None
        if data_consumer:
            data_consumer(printed.getvalue().encode())
        return printed.getvalue().encode()

    def _require_cable(self):
        if not self.plugged:
            raise OSError(errno.EIO, "Input/output error")


class Bench:
    def __init__(self, *boards):
        self._boards = {board.name: board for board in boards}

    def names(self):
        return [name for name in self._boards if self.has(name)]

    def has(self, name):
        return self._boards[name].plugged

    def open(self, name):
        return self._boards[name]

    open_repl = open
