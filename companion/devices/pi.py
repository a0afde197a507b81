"""What is particular to a real Raspberry Pi."""

import os
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

from companion.devices.errors import SetupError


def pi_model(root: Path = Path("/")) -> str | None:
    """None on any other machine."""
    try:
        model = (root / "proc/device-tree/model").read_text(errors="replace").strip("\0\n")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def pin_factory(chip: int | None) -> Any:
    """Always lgpio. Left to itself, gpiozero may settle for a library that sees no edges."""
    if chip is not None:
        os.environ["RPI_LGPIO_CHIP"] = str(chip)  # for an SPI panel's lines on a Pi 5
    try:
        # Importing lgpio makes a FIFO in the working directory, and fails if it can't.
        with chdir("." if os.access(".", os.W_OK) else tempfile.mkdtemp(prefix="companion-")):
            from gpiozero.pins.lgpio import LGPIOFactory

            return LGPIOFactory(chip)
    except (ImportError, AttributeError) as fault:
        raise SetupError(
            f"The pin library lgpio is missing or empty ({fault}). Run systemd/install.sh, "
            "which takes it from apt, or use --virtual"
        ) from None
    except Exception as fault:
        raise SetupError(
            f"Cannot open the GPIO chip ({fault}). Join the gpio group, or set gpio_chip"
        ) from None
