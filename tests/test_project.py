"""What is loaded and what is public, and the docs that can be run."""

import doctest
import json
import re
import shlex
import sys

import pytest

import mastermind_client
import mastermind_shared
from tests.support.processes import ROOT, run
from tests.support.sockets import validator
from tools.schema import schema

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def test_line_mode_loads_no_heavy_library():
    done = run(sys.executable, "-X", "importtime", "-m", "mastermind_client", "--solo")
    loaded = set(re.findall(r"\| +(\w+)$", done.stderr, re.MULTILINE))
    assert "sqlite3" in loaded and not loaded & {"numpy", "textual", "rich", "zeroconf", "aiomqtt"}


def test_the_public_api_only_grows():
    names = {"BadCode", "BadRules", "Game", "Marks", "MastermindError", "Row", "Rules", "mark", "parse_code"}
    assert names <= set(mastermind_shared.__all__) and mastermind_client.Bot.play


def test_the_published_schema_is_current():
    def in_any_order(part):  # which differs between versions of msgspec
        return part | {"anyOf": sorted(part["anyOf"], key=str)} if "anyOf" in part else part

    texts = (ROOT / "docs/protocol.schema.json").read_text(), schema()
    published, current = (json.loads(text, object_hook=in_any_order) for text in texts)
    assert published == current, "run make schema"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_examples_are_true(page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r"(?:\]\(|src=\")(?!http)([^)#\"]+)", text):
        assert (page.parent / link).exists(), link
    examples = doctest.DocTestParser().get_doctest(text.replace("```", "\n"), {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.slow
def test_the_labs_commands_print_what_the_docs_show():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    shown = re.findall(r"^\$ (mastermind-lab .*)\n((?:[^$`].*\n)+)", text, re.MULTILINE)
    assert shown and [(command, run(*shlex.split(command)).stdout) for command, _ in shown] == shown


def test_the_bot_in_the_docs_plays(server):
    (program,) = re.findall(
        r"```python\n(import asyncio.*?)```", (ROOT / "docs/lab.md").read_text("utf-8"), re.DOTALL
    )
    assert run(sys.executable, "-c", program.replace("localhost", server.url)).stdout == "broken\n"


def test_the_protocol_pages_exchange(server, connect):
    """Random values in the example stand for whatever the server really chose."""
    players, real = {name: connect(server.url) for name in ("Ann", "Bob")}, {}
    page = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
    steps = re.findall(r"^(Ann|Bob|both) +([→←]) (.*(?:\n {4,}.*)*)", page, re.MULTILINE)
    assert len(steps) > 10
    for who, arrow, text in steps:
        shown = json.loads(text)
        if arrow == "→":
            validator("ClientMessage").validate(shown)
            players[who].send(
                **{key: real.get(value, value) if key == "game" else value for key, value in shown.items()}
            )
            continue
        for name in players if who == "both" else [who]:
            got = players[name].next()
            for key, value in shown.items():
                random = key in ("game", "token", "commitment", "salt")
                assert got[key] == (real.setdefault(value, got[key]) if random else value), (name, key)
