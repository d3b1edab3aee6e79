"""The manual leads nowhere that is not there, and leaves no page out."""

import argparse
import importlib
import re
import subprocess

import pytest

from greenway.cli import COMMANDS
from network_layer.hub.roles import ROLES
from tests.checkout import PROJECT

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_somewhere():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links(PAGES[0])}


def test_the_pages_that_source_files_and_units_name_are_there():
    search = ["git", "grep", "--no-index", "--exclude-standard", "-hoIE", r"docs/[a-z/-]+\.md"]
    named = set(subprocess.check_output(search, cwd=PROJECT, text=True).split())
    assert "docs/api.md" in named
    assert [page for page in named if not (PROJECT / page).exists()] == []


def words_of(parser):
    """Its flags and sub-commands, and theirs."""
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                yield from (name, *words_of(inner))
        elif action.help != argparse.SUPPRESS:
            yield from action.option_strings


@pytest.mark.long
def test_every_command_and_flag_is_listed():
    pages = [PROJECT / "docs/reference" / f"{name}.md" for name in ("command-line", "show-control")]
    code = " ".join(re.findall("`[^`]*`", "".join(map(prose, pages))))
    listed = {"-h", *ROLES, *re.findall(r"[\w-]+", code)}
    for name, (target, _) in COMMANDS.items():
        module, _, function = target.partition(":")
        parser = argparse.ArgumentParser()
        command = importlib.import_module(f"greenway.commands.{module}")
        getattr(command, function or "configure")(parser)
        assert {*name.split(), *words_of(parser)} <= listed, name
