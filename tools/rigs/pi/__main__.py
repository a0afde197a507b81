"""Installs this checkout on an emulated Pi, and checks it. Name a part to run only that."""

import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.rigs.common import Verdicts, require
from tools.rigs.pi import cards, first_boot, owning, playing
from tools.rigs.pi.box import PANELS, Box
from tools.rigs.pi.guest import BOOT_IMAGE, CACHE, NETWORKING, Guest
from tools.rigs.pi.hotspot import Evening
from tools.rigs.pi.readers import ReaderTable
from tools.rigs.pi.upgrading import CUTS, Upgrades
from tools.rigs.pi.usb_pads import ShortestRoad, UsbPad


def installs(verdicts: Verdicts, card: Path) -> bool:
    return verdicts.check(
        "the bundle installs itself on Debian 13", partial(first_boot.installed, card)
    )


def install(verdicts: Verdicts, folder: Path) -> None:
    card = folder / "card"
    if not installs(verdicts, card):
        return
    with Guest(card, PANELS) as guest:
        box = Box(guest)
        if not verdicts.check("it restarts into the game", box.wait_for_start):
            return
        for name, check in {
            "a match starts from the controls": playing.counts,
            "Imager's settings were applied, and are unchanged": first_boot.left_imagers_settings,
            "it has every library, and the doctor is content": first_boot.has_all_it_needs,
            "cloud-init and Wi-Fi power saving are off": first_boot.boots_without_cloud_init,
            "settings are applied with no network": first_boot.applies_settings,
            "its netplan files are emptied": first_boot.leave_for_a_power_cut,
        }.items():
            verdicts.check(name, partial(check, box))
    with Guest(card, PANELS) as guest:
        name = "the log and the home Wi-Fi outlive a power cut"
        verdicts.check(name, partial(first_boot.remembers, Box(guest)))
    name = "a word on the boot partition changes the build"
    verdicts.check(name, partial(first_boot.follows_the_word, card))


def pads(verdicts: Verdicts, folder: Path) -> None:
    card = cards.fresh("trixie", folder / "card", first_boot.owners_files(folder))
    with ExitStack() as stack:
        p1, p2 = UsbPad(1, stack), UsbPad(2, stack)
        guest = stack.enter_context(Guest(card, [], cables=[p1.port, p2.port]))
        road = ShortestRoad(Box(guest), p1, p2)
        checks = {
            "with two blank pads and no panel, the bundle installs itself": road.installs,
            "each pad asks on its own panel, and a hold sets it up": road.sets_both_pads_up,
            "with no restart, D clears the note that it is installed": road.clears_the_notes,
            "a match is played on the pads": road.plays,
            "a pad that is unplugged comes back to its seat": road.takes_a_pad_back,
        }
        verdicts.check_in_turn(checks)


def play(verdicts: Verdicts, folder: Path) -> None:
    card = folder / "card"
    if not installs(verdicts, card):
        return
    with Guest(card, PANELS) as guest:
        box = Box(guest)
        if not verdicts.check("a Pi 4 boots into the game", box.wait_for_start):
            return
        for name, check in {
            "a tap and five detents count": playing.counts,
            "the panels show what /api/screens does": Box.wait_for_pictures,
            "a pulse is no press, and a dropout doesn't split one": playing.ignores_noise,
            "two taps during a stall are two": playing.counts_through_a_stall,
            "150 beeps leave the LEDs working and the buzzer off": playing.keeps_its_lights,
            "an idle table's loop sleeps, while lgpio polls": playing.rests,
            "it stops at once while an LED pulses, with the panels off": playing.stops_cleanly,
        }.items():
            verdicts.check(name, partial(check, box))
        before = box.do("p1 set hp=70")

    def has_lost_nothing(box: Box) -> None:
        box.wait_for_start()
        after = box.show()
        require((after["seq"], after["state"]) == (before["seq"], before["state"]), after["say"])

    with Guest(card, PANELS[:1]) as guest:
        box = Box(guest)
        for name, check in {
            "a power cut loses nothing": has_lost_nothing,
            "a panel that was missing at boot comes back": playing.lights_a_late_panel,
            "the watchdog restarts it": playing.is_watched,
            "the solo build plays": playing.plays_solo,
            "the duel-two-bus build plays": playing.plays_on_two_buses,
            "Shut down powers off": playing.shuts_down,
        }.items():
            verdicts.check(name, partial(check, box))


def pi5(verdicts: Verdicts, folder: Path) -> None:
    card = folder / "card"
    if installs(verdicts, card):
        with Guest(card, PANELS, model=5) as guest:
            box = Box(guest)
            verdicts.check(
                "a Pi 5 whose header is gpiochip15 boots into the game", box.wait_for_start
            )
            verdicts.check("a tap and five detents count there", partial(playing.counts, box))


def upgrade(verdicts: Verdicts, folder: Path) -> None:
    card = folder / "card"
    if not installs(verdicts, card):
        return
    with Guest(card, PANELS, without=NETWORKING) as guest:
        upgrades = Upgrades(Box(guest), folder)
        checks = {
            "a newer bundle on a USB stick is offered": upgrades.offers_a_stick,
            "a yes on the controls upgrades it": upgrades.upgrades,
        }
        if not verdicts.check_in_turn(checks):
            return
        verdicts.check("Go back keeps a match played since", upgrades.goes_back)
        verdicts.check("a release that fails leaves the old one", upgrades.outlives_a_bad_release)
    for name in CUTS:
        verdicts.check(f"a power cut: {name}", partial(upgrades.outlives_a_cut, name))


def bookworm(verdicts: Verdicts, folder: Path) -> None:
    card = folder / "card"
    if not verdicts.check("release 1.1 installs", partial(cards.with_release_1_1, card)):
        return
    cards.put_on(card / BOOT_IMAGE, cards.unzipped(cards.bundle(folder)))
    with Guest(card, PANELS, extra=cards.parcel("HEAD", folder)) as guest:
        box = Box(guest)
        for name, check in {
            "one command leaves 1.1, and keeps its matches": owning.leaves_release_1_1,
            "the last commit installs from its source": owning.installs_a_checkout,
            "the doctor notices a stopped unit and a lost panel": owning.is_examined,
            "the self-test asks after each driver": owning.asks_for_drivers,
            "an uninstall leaves only the matches and settings": owning.uninstalls,
        }.items():
            verdicts.check(name, partial(check, box))


def restore(verdicts: Verdicts, folder: Path) -> None:
    card = folder / "card"
    if installs(verdicts, card):
        with Guest(card, PANELS) as guest:
            box = Box(guest)
            if verdicts.check("it boots into the game", box.wait_for_start):
                name = "a restore waits for the service to stop, which then plays on in it"
                verdicts.check(name, partial(owning.restores, box))


def hotspot(verdicts: Verdicts, folder: Path) -> None:
    card = folder / "card"
    if not installs(verdicts, card):
        return
    with Guest(card, PANELS) as guest:
        evening = Evening(Box(guest))
        checks = {
            "with no country, the hotspot and the doctor ask for one": evening.asks_for_a_country,
            "the menu starts the hotspot": evening.starts_from_the_menu,
            "a second radio joins with the panel's code": evening.lets_a_phone_join,
            "it acts once it has paired, and not before": evening.refuses_it_until_it_pairs,
            "it reaches nothing but the table": evening.shows_it_nothing_else,
        }
        if not verdicts.check_in_turn(checks):
            return
    with Guest(card, PANELS) as guest:
        evening.box = Box(guest)
        checks = {
            "the hotspot comes back after a power cut": evening.comes_back,
            "switching it off gives the home network back": evening.gives_home_back,
            "its firewall goes when nmcli joins another network": evening.gives_way_to_its_owner,
            "an uninstall switches it off": evening.goes_with_an_uninstall,
        }
        verdicts.check_in_turn(checks)


def reader(verdicts: Verdicts, folder: Path) -> None:
    card = folder / "card"
    if not installs(verdicts, card):
        return
    with Guest(card, PANELS, without=NETWORKING) as guest:
        table = ReaderTable(Box(guest))
        checks = {
            "with no reader added, no input device is open": table.sets_up,
            "a keyboard that is typed on during set-up is not taken": table.takes_no_keyboard,
            "of two input devices of one name, the typing one plays": table.adds_the_typing_device,
            "a second of that make, with no Enter, plays for P2": table.adds_a_second_with_no_enter,
            "keypad digits count": table.reads_the_keypad,
            "a card that is repeated counts once": table.counts_repeats_once,
            "an unplugging in the middle of a code changes nothing": table.outlives_an_unplugging,
            "each keeps its seat after a restart": table.knows_them_after_a_restart,
            "the doctor lists both": table.is_examined,
            "the keyboard is still free, and no key is in the log": table.keeps_keys_to_itself,
        }
        verdicts.check_in_turn(checks)


def main() -> None:
    verdicts = Verdicts()
    every = (install, pads, play, pi5, restore, upgrade, bookworm, hotspot, reader)
    parts = {part.__name__: part for part in every}
    if unknown := [name for name in sys.argv[1:] if name not in parts]:
        sys.exit(f"There is no part {unknown[0]}. Use any of {', '.join(parts)}")
    for name in sys.argv[1:] or parts:
        with TemporaryDirectory(dir=CACHE) as folder:
            parts[name](verdicts, Path(folder))
    verdicts.finish()


main()
