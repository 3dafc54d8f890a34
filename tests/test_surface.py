"""The public names, commands and options are promised: more may come, but none may go."""

import re
from importlib import import_module
from pathlib import Path

import pytest
from typer.main import get_command

import gofai
from gofai.cli.root import build_app

# A line is `module: names` or `command: options`. A new public name joins its line.
LINES = Path(__file__).with_name("surface.txt").read_text(encoding="utf-8").splitlines()
PROMISED = {owner: set(names.split()) for owner, names in (line.split(":") for line in LINES)}


def walk(command, name="gofai"):
    yield name, command
    for word, child in getattr(command, "commands", {}).items():
        yield from walk(child, f"{name} {word}")


def options(command):
    return [parameter for parameter in command.params if parameter.param_type_name == "option"]


def flags(command):
    return {flag for option in options(command) for flag in option.opts + option.secondary_opts}


@pytest.fixture(scope="module")
def commands():
    return dict(walk(get_command(build_app())))


def test_packages_export_just_the_promised_names():
    for owner, names in PROMISED.items():
        if owner.startswith("import "):
            module = import_module(owner.removeprefix("import "))
            assert names == set(module.__all__), owner
            assert [name for name in names if not hasattr(module, name)] == [], owner


def test_importing_gofai_is_enough_to_reach_every_promised_package():
    packages = {owner.split(".")[1] for owner in PROMISED if owner.startswith("import gofai.")}
    assert packages == set(gofai.PACKAGES)


def test_no_promised_command_or_option_is_gone(commands):
    for owner, names in PROMISED.items():
        if owner.startswith("gofai"):
            assert names <= flags(commands[owner]), owner


def test_every_command_and_option_has_help(commands):
    silent = [name for name, command in commands.items() if not command.help]
    for name, command in commands.items():
        silent += [f"{name} {option.opts[0]}" for option in options(command) if not option.help]
    assert silent == []


def test_the_docs_import_only_promised_names():
    pages = Path(__file__).parent.parent.glob("docs/*.md")
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    imports = re.findall(r"^>>> from (gofai\S*) import (.*)", text, re.MULTILINE)
    assert imports
    for module, names in imports:
        assert set(names.split(", ")) <= PROMISED[f"import {module}"], module
