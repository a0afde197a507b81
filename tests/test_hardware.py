"""The drawings and tables in hardware/ agree with the build files."""

import math
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import pytest
from gpiozero.pins.mock import MockFactory

from companion.devices.build import PICO_I2C, load_build, shipped_builds
from companion.devices.virtual.pico import firmware
from tests.support import ROOT

HARDWARE = ROOT / "hardware"
PICO_POSITIONS = {
    6: 9,
    7: 10,
    8: 11,
    9: 12,
    10: 14,
    11: 15,
    12: 16,
    13: 17,
    14: 19,
    16: 21,
    17: 22,
    18: 24,
}


def marked(name, drawing, attribute):
    root = ElementTree.parse(HARDWARE / name / drawing).getroot()
    return root, [(node.get(attribute), node) for node in root.iter() if node.get(attribute)]


def test_what_is_committed_is_what_the_generator_makes(tmp_path):
    subprocess.run([sys.executable, HARDWARE / "generate.py", "--to", tmp_path], check=True)
    made = [path.relative_to(tmp_path) for path in tmp_path.glob("*/*")]
    assert len(made) == 3 * len(shipped_builds())
    assert [
        name for name in made if (tmp_path / name).read_bytes() != (HARDWARE / name).read_bytes()
    ] == []


@pytest.mark.parametrize("name", shipped_builds())
def test_each_pin_is_at_its_place_on_the_header(name):
    build, table = load_build(name), (HARDWARE / name / "README.md").read_text()
    header = MockFactory().board_info.headers["J8"].pins.values()
    positions = {int(pin.name[4:]): pin.number for pin in header if pin.name.startswith("GPIO")}
    wires = dict(marked(name, "wiring.svg", "data-setting")[1])
    for setting, pin in build.pins():
        if build.link == "usb":
            setting, positions = setting.replace("p2", "p1"), PICO_POSITIONS
        assert int(wires[setting].get("data-position")) == positions[pin]
        (row,) = (row for row in table.splitlines() if f"`{setting}`" in row)
        assert row.startswith(f"| {positions[pin]} | ")


def test_the_firmware_has_its_panel_where_the_drawing_does():
    assert {"SDA": firmware("pad").SDA, "SCL": firmware("pad").SCL} == PICO_I2C


@pytest.mark.parametrize("name", shipped_builds())
def test_a_faceplate_is_true_to_scale_with_room_for_each_control(name):
    build = load_build(name)
    root, parts = marked(name, "faceplate.svg", "data-part")
    width, height = root.get("viewBox").split()[2:]
    assert (root.get("width"), root.get("height")) == (f"{width}mm", f"{height}mm")
    assert (float(width) < 200, float(height) < 260) == (True, True), "it fits A4 and Letter"
    seen = [s for s, _ in build.pins() if ("keys" in s or s.endswith(("led", "undo")))]
    assert {s for s in seen if build.link != "usb" or "p2" not in s} <= dict(parts).keys()
    keys = [node for part, node in parts if part.startswith("seats.p1.keys") and "undo" not in part]
    centres = [(float(key.get("cx")), float(key.get("cy"))) for key in keys]
    assert min(math.dist(*pair) for pair in combinations(centres, 2)) >= 18
