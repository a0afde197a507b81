"""Checks of a fresh Debian 13, with the bundle unzipped on its boot partition and no network."""

from pathlib import Path

from companion import __version__
from companion.devices import frames
from tools.bundle.packing import Files
from tools.gestures import shows
from tools.rigs.common import require
from tools.rigs.pi import cards
from tools.rigs.pi.box import PANELS, SETTINGS, UNIT, Box, until
from tools.rigs.pi.guest import BOOT_IMAGE, Guest

LOG = f"{UNIT}-log.txt"
BUILD_WORD = f"{UNIT}-build.txt"


def owners_files(folder: Path) -> Files:
    """What Imager and the owner have put on the boot partition."""
    return cards.IMAGERS_FILES | cards.unzipped(cards.bundle(folder))


def read_log(guest: Guest) -> str:
    """Raises if the install has failed."""
    log = guest.text(f"cat /boot/firmware/{LOG} || true")
    require("NOT installed" not in log, log)
    return log


def installed(path: Path) -> Path:
    """A card that has had its first boot, up to the restart. The guest is given no command that
    changes anything."""
    files = owners_files(path.parent)

    def boot(card: Path) -> None:
        with Guest(cards.fresh("trixie", card, files), PANELS) as guest:
            box = Box(guest)
            guest.run("true", seconds=900)

            def shows_progress() -> bool:
                read_log(guest)
                return shows(frames.unpack(box.seen("p2").frame), "Preparing")

            until(shows_progress, "no panel showed the progress", 1200, pause=5)
            until(guest.has_shut_down, "it didn't restart", 1800)
        log = cards.read_off(card / BOOT_IMAGE, LOG).decode()
        require(f"{__version__} is installed" in log and "The build is duel" in log, log)

    return cards.kept("trixie", files, boot, path)


def left_imagers_settings(box: Box) -> None:
    for name, content in cards.IMAGERS_FILES.items():
        require(box.guest.run(f"cat /boot/firmware/{name}") == content, f"{name} has changed")
    box.guest.run("id owner && test -e /root/imager-ran && grep -x companion /etc/hostname")
    require(box.guest.text("ls /sys/class/net") == "lo", "it had a network")


def has_all_it_needs(box: Box) -> None:
    loaded_late = "evdev, chardet, mpremote.transport_serial"
    box.guest.run(f"cd /opt/{UNIT}/current/python && python3 -Bc 'import {loaded_late}'")
    box.guest.run("/usr/sbin/dnsmasq --version && /usr/sbin/iw --version && dpkg --audit")
    said = box.guest.text("companion doctor || true")
    require(said.endswith("All is well"), said)


def boots_without_cloud_init(box: Box) -> None:
    box.guest.run("test ! -e /run/cloud-init/status.json")
    box.guest.run("/usr/sbin/NetworkManager --print-config | grep -x wifi.powersave=2")


def applies_settings(box: Box) -> None:
    box.guest.run(f"sed -i 's/^build = .*/build = \"duel-two-bus\"/' {SETTINGS}")
    require("sudo reboot" in box.guest.text("companion install"), "it asked for no reboot")
    box.guest.run("grep i2c3-pi5,pins_14_15 /boot/firmware/config.txt")


def leave_for_a_power_cut(box: Box) -> None:
    """Empty netplan files, as one can leave them. Nothing asks for the log to be written."""
    box.guest.run("ls /etc/netplan/*.yaml && truncate --size=0 /etc/netplan/*.yaml && sync")
    box.guest.run("logger -t rig the last words && sleep 45")


def remembers(box: Box) -> None:
    box.guest.run("journalctl -b -1 -t rig | grep 'the last words'", seconds=900)
    names = "nmcli -t -f NAME connection show || true"
    until(lambda: "Kitchen" in box.guest.text(names), "the home Wi-Fi is forgotten", 180)


def follows_the_word(card: Path) -> None:
    """As Notepad may save it."""
    cards.put_on(card / BOOT_IMAGE, {BUILD_WORD: "Solo\r\n".encode("utf-16")})
    with Guest(card, PANELS[:1]) as guest:
        until(guest.has_shut_down, "it didn't restart for the new build's buses", 900)
    with Guest(card, PANELS[:1]) as guest:
        Box(guest).wait_for_start()
        guest.run(f"grep -x 'build = \"solo\"' {SETTINGS}")
