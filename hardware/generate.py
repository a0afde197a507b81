"""Writes a build's parts list, pin table, wiring diagram and faceplate from its build file.

python hardware/generate.py                     every shipped build, into hardware/
python hardware/generate.py mine.toml --to DIR  a build of your own
"""

from pathlib import Path

import click
from connections import connections, parts, pin_name
from faceplate import faceplate
from wiring import wiring

from companion.devices.build import Build, load_build, shipped_builds
from companion.devices.errors import SetupError


def sheet(name: str, build: Build) -> str:
    usb = build.link == "usb"
    lines = [f"# The `{name}` build", "", f"{build.description}.", ""]
    lines += [
        "This page is made from the build file by `hardware/generate.py`. No one has built it yet."
    ]
    lines += ["", "## Parts", "", "| count | part |", "| --- | --- |"]
    lines += [f"| {count} | {part} |" for count, part in parts(build)]
    lines += ["", "## Pins" + ", the same on each pad" * usb, ""]
    lines += ["| header pin | name | goes to | in the build file |", "| --- | --- | --- | --- |"]
    for wire in connections(build):
        setting = f"`{wire.setting}`" if wire.setting else ""
        lines.append(f"| {wire.position} | {pin_name(build, wire.pin)} | {wire.part} | {setting} |")
    lines += [
        "",
        "![Wiring diagram](wiring.svg)",
        "",
        "## Faceplate",
        "",
        "![Faceplate](faceplate.svg)",
    ]
    return "\n".join(lines) + "\n"


@click.command(help=__doc__)
@click.argument("builds", nargs=-1)
@click.option("--to", type=click.Path(path_type=Path), default=Path(__file__).parent)
def main(builds: tuple[str, ...], to: Path) -> None:
    for given in builds or shipped_builds():
        try:
            name, build = Path(given).stem, load_build(given)
        except SetupError as fault:
            raise click.ClickException(str(fault)) from None
        (to / name).mkdir(parents=True, exist_ok=True)
        for file, draw in (
            ("README.md", sheet),
            ("wiring.svg", wiring),
            ("faceplate.svg", faceplate),
        ):
            (to / name / file).write_text(draw(name, build), encoding="utf-8")


if __name__ == "__main__":
    main()
