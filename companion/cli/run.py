"""`companion run`."""

import threading
from pathlib import Path

import click
from msgspec import structs

from companion.service.running import run
from companion.service.settings import load_setup
from companion.service.wiring import is_virtual


def run_table(
    *,
    virtual: bool,
    build: str | None,
    config: Path | None,
    data: Path | None,
    port: int | None,
    no_browser: bool,
    lan: bool,
) -> None:
    setup = load_setup(config)
    port = setup.settings.port if port is None else port
    settings = structs.replace(setup.settings, port=port, lan=lan or setup.settings.lan)
    parts, folder = setup.build(build), setup.data_folder(data)
    why = "virtual" if virtual else "virtual, since this is no Raspberry Pi"
    virtual = is_virtual(parts, virtual)

    def announce(address: str) -> None:
        click.echo(f"The table is {why if virtual else 'running on real parts'}: {address}")
        click.echo(f"Matches are kept in {folder}. Ctrl-C stops it.")
        if settings.lan:
            click.echo("Phones may join: push a dial, then choose Phones.")
        if virtual and not no_browser:
            threading.Thread(target=_open_browser, args=[address], daemon=True).start()

    setup = structs.replace(setup, settings=settings)
    run(setup, parts, folder, virtual=virtual, on_serving=announce)


def _open_browser(address: str) -> None:
    import webbrowser

    webbrowser.open(address)
