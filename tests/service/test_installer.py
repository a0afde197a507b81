"""Against a scratch root. `python3` is a stand-in, so that nothing is downloaded."""

import os
import subprocess
import sys

import pytest

from tests.support import ROOT

BOOT = "dtparam=spi=on\n[cm4]\notg_mode=1\n"
PYTHON = f"""#!/bin/sh
for venv; do :; done
mkdir -p "$venv/bin"
printf '#!/bin/sh\\n' >"$venv/bin/python"
printf '#!/bin/sh\\nexec {sys.executable} -m companion "$@"\\n' >"$venv/bin/companion"
chmod +x "$venv"/bin/*
"""


class Pi:
    def __init__(self, folder, model="Raspberry Pi Zero 2 W Rev 1.0", release="bookworm"):
        self.root, self.path = folder / "root", f"{folder}:{os.environ['PATH']}"
        self.write("proc/device-tree/model", f"{model}\0")
        self.write("etc/os-release", f"VERSION_CODENAME={release}\n")
        self.write("boot/firmware/config.txt", BOOT)
        (folder / "python3").write_text(PYTHON)
        (folder / "python3").chmod(0o755)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def files(self):
        found = (path for path in self.root.rglob("*") if path.is_file() and not path.is_symlink())
        return {str(path.relative_to(self.root)): path.read_bytes() for path in found}

    def install(self, *options, code=0):
        command = [ROOT / "systemd" / "install.sh", "--root", self.root, *options]
        result = subprocess.run(
            command, env={**os.environ, "PATH": self.path}, capture_output=True, text=True
        )
        assert result.returncode == code, result.stderr
        return result.stdout + result.stderr


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def test_an_install_and_a_second_that_changes_nothing(pi):
    assert "Reboot" in pi.install()
    files = pi.files()
    assert files["boot/firmware/config.txt"].decode() == BOOT + (
        "# BEGIN table-companion\n[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n"
        "dtparam=spi=off\n# END table-companion\n"
    )
    assert {
        "etc/systemd/system/table-companion.service",
        "etc/udev/rules.d/70-table-companion.rules",
    } < set(files)
    assert ("Reboot" in pi.install(), pi.files()) == (True, files)
    (pi.root / "run/table-companion.reboot").unlink()
    files, again = pi.files(), pi.install()
    assert (pi.files(), "systemctl restart" in again, "--upgrade" in again) == (files, True, True)


@pytest.mark.parametrize(
    ("model", "release", "ending"),
    [
        ("Raspberry Pi 4 Model B Rev 1.5", "bookworm", " python3-rpi.gpio"),
        ("Raspberry Pi 5 Model B Rev 1.0", "bookworm", " python3-rpi-lgpio python3-rpi.gpio-"),
        ("Raspberry Pi 3 Model B Plus", "trixie", " python3-rpi-lgpio python3-rpi.gpio-"),
    ],
)
def test_exactly_one_rpi_gpio_is_left(tmp_path, model, release, ending):
    pi = Pi(tmp_path, model, release)
    status = (
        "Package: python3-rpi.gpio\nStatus: install ok installed\nVersion: 1\nArchitecture: all\n"
    )
    pi.write("var/lib/dpkg/status", status)
    assert f"python3-pil{ending}\n" in pi.install("--dry-run")


def test_a_dry_run_changes_nothing(pi):
    for _ in ("before an install", "after one"):
        files = pi.files()
        pi.install("--dry-run")
        pi.install("--dry-run", "--uninstall")
        assert pi.files() == files
        pi.install()


def test_matches_and_settings_outlive_an_upgrade_and_an_uninstall(pi):
    before = pi.files()
    pi.install("--build", "Solo")
    kept = {
        "etc/table-companion/settings.toml": b'build = "solo-spi"\r\n',
        "var/lib/table-companion/j": b"x",
    }
    for name, content in kept.items():
        pi.write(name, content.decode())
    assert "Change it there" in pi.install("--build", "duel", code=1)
    pi.install()
    assert pi.files()["boot/firmware/config.txt"].endswith(
        b"[all]\ndtparam=spi=on\n# END table-companion\n"
    )
    pi.install("--uninstall")
    backup = {"boot/firmware/config.txt.before-table-companion": BOOT.encode()}
    assert pi.files() == before | kept | backup


def test_what_it_cannot_do_is_refused(tmp_path):
    assert "no Raspberry Pi" in Pi(tmp_path, model="A laptop").install(code=1)
    assert "Bookworm or Trixie" in Pi(tmp_path, release="bullseye").install(code=1)
    pi = Pi(tmp_path)
    assert "no build trio" in pi.install("--build", "trio", code=1)
    pi.write("etc/table-companion/settings.toml", "biuld = 1")
    assert "Did you mean build?" in pi.install(code=1)
    assert pi.files()["boot/firmware/config.txt"].decode() == BOOT
