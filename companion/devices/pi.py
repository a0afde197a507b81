"""What is particular to a real Raspberry Pi."""

import os
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

from companion.devices.build import Build
from companion.devices.errors import SetupError

I2C_HERTZ = 400_000
SPI_PINS = (7, 8, 9, 10, 11)
UART_PINS = (14, 15)


def pi_model(root: Path = Path("/")) -> str | None:
    """None on any other machine."""
    try:
        model = (root / "proc/device-tree/model").read_text(errors="replace").strip("\0\n")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def pins_taken(build: Build) -> dict[str, int]:
    """Those that no bus of the Pi's own may have, with the settings that name them."""
    pins = dict(build.pins())
    for station, seat in build.stations.items():
        if seat.panel.sda is not None and seat.panel.scl is not None:
            name = f"seats.{station}.panel"
            pins |= {f"{name}.sda": seat.panel.sda, f"{name}.scl": seat.panel.scl}
    return pins


def boot_lines(build: Build) -> list[str]:
    """For config.txt: the build's buses on, and any that would take its pins off."""
    if build.link == "usb":
        return []
    lines, taken = [], set(pins_taken(build).values())
    for seat in build.stations.values():
        panel = seat.panel
        if panel.interface == "spi":
            lines.append("dtoverlay=spi1-2cs" if panel.port == 1 else "dtparam=spi=on")
        elif panel.sda is not None:
            pins = f"i2c_gpio_sda={panel.sda},i2c_gpio_scl={panel.scl}"
            lines.append(f"dtoverlay=i2c-gpio,bus={panel.port},{pins},i2c_gpio_delay_us=1")
        else:
            lines += ["dtparam=i2c_arm=on", f"dtparam=i2c_arm_baudrate={I2C_HERTZ}"]
    lines += ["dtparam=spi=off"] * bool(taken.intersection(SPI_PINS))
    lines += ["enable_uart=0"] * bool(taken.intersection(UART_PINS))
    # After an overlay, a dtparam would be read as that overlay's.
    return sorted(dict.fromkeys(lines), key=lambda line: line.startswith("dtoverlay"))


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
