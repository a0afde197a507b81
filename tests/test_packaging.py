"""Installed outside the checkout. Only the project's own package is installed afresh: its
dependencies are the ones that the tests run with."""

import re
import shutil
import site
import subprocess
import sys

import pytest

from tests.support import ROOT, need, shows

SOURCES = ("companion", "firmware", "pyproject.toml", "README.md")


def run(*command, cwd=None):
    subprocess.run(command, cwd=cwd, check=True, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_table_serves_its_page_and_fonts(tmp_path, start, source):
    copy, target = tmp_path / "copy", tmp_path / "installed"
    copy.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
    if source == "wheel":
        # By way of the sdist, which must hold all that the wheel needs.
        run(sys.executable, "-m", "build", "--no-isolation", cwd=copy)
        (wanted,) = (copy / "dist").glob("*.whl")
    else:
        who = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        for step in (["init"], ["add", "."], [*who, "commit", "--no-gpg-sign", "-m", "test"]):
            run(need("git"), *step, cwd=copy)
        wanted = f"git+{copy.as_uri()}"
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        target,
        wanted,
    )

    # Without `site`, the checkout that the tests run from can't be found.
    path = {"PYTHONPATH": ":".join([str(target), *site.getsitepackages()])}
    table = start(
        "--build",
        "pads",
        command=[sys.executable, "-S", target / "bin" / "companion"],
        environment=path,
    )
    assert shows(table.screen("p2"), "Table Companion")
    linked = re.findall(r'"(/static/.*?)"', table.ask("/").body.decode())
    assert (len(linked), {table.ask(name).status for name in linked}) == (4, {200})
