"""What the two rigs share: where they keep things, and how they give their verdicts."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path

ROOT = Path(__file__).parents[2]
RELEASE_ONE = "1542d92"


class Failed(Exception):
    """The machine didn't do what it should."""


def cache(rig: str) -> Path:
    """What `build` has made for this rig. It outlives the checkout, since it is slow to make."""
    return (
        Path(os.environ.get("RIG_CACHE") or Path.home() / ".cache/companion-rigs").resolve() / rig
    )


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Failed(complaint)


def git(*arguments: str) -> bytes:
    return subprocess.check_output(["git", "-C", str(ROOT), *arguments])


class Verdicts:
    """Prints one line for each check. A check fails by raising, and may return a figure."""

    def __init__(self) -> None:
        self._passed = self._failed = 0

    def check(self, name: str, test: Callable[[], object]) -> bool:
        started = time.monotonic()
        try:
            result = test()
            passed, detail = True, result if isinstance(result, str) else ""
        except Exception as fault:
            passed, detail = False, " ".join(str(fault).split()) or repr(fault)
        line = f"{'PASS' if passed else 'FAIL'} {name} ({time.monotonic() - started:.0f} s)"
        print(f"{line}: {detail}" if detail else line, flush=True)
        self._passed += passed
        self._failed += not passed
        return passed

    def check_in_turn(self, tests: Mapping[str, Callable[[], object]]) -> bool:
        """For those that follow on from each other. It stops at the first that fails."""
        return all(self.check(name, test) for name, test in tests.items())

    def finish(self) -> None:
        print(f"{self._passed} passed, {self._failed} failed")
        sys.exit(1 if self._failed or not self._passed else 0)
