"""A program that follows the docs keeps working, so their examples are read from them and run."""

import doctest
import inspect
import json
import os
import re
import shlex
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from mastermind_client import Bot
from tests.support.processes import BIN, ROOT, run
from tests.support.pupil import filled_in
from tests.support.sockets import validator

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
LAB = (ROOT / "docs/lab.md").read_text(encoding="utf-8")
PROTOCOL = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
RANDOM_FIELDS = "game", "twin", "token", "commitment", "salt"


def blocks(page, language):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    chosen = [text for tag, text in found if tag == language]
    assert chosen, f"the page has no {language} block"
    return chosen


def table(page, heading):
    """Returns the cells of the table whose first heading this is."""
    (body,) = re.findall(rf"^\| {re.escape(heading)} \|.*\n\|---.*\n((?:\|.*\n)+)", page, re.MULTILINE)
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in body.splitlines()]


def names_in(cell):
    return set(re.findall(r"`(\w+)\??`", cell))


def lab_json(*args):
    return json.loads(run("mastermind-lab", *args, "--json").stdout)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"(?:\]\(|src=\")(?!http)([^)#\"]*)#?([^)\"]*)", page.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings], path


@pytest.mark.slow
def test_every_flag_that_a_page_gives_a_command_is_in_its_help():
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    flags = {}
    for command, rest in re.findall(r"(mastermind-(?:client|server|lab)(?: [a-z]+)?)( [^`#|\n]*)", text):
        own_part = rest.partition(" -- ")[0]
        for flag in re.findall(r"(?<= )--[a-z-]+", own_part):
            flags.setdefault(command, set()).add(flag)
    assert "--role" in flags["mastermind-client"]
    for command, shown in flags.items():
        assert shown <= set(re.findall(r"--[a-z-]+", run(*command.split(), "--help").stdout)), command


# The protocol


@pytest.mark.parametrize("transcript", blocks(PROTOCOL, ""), ids=lambda text: f"{text.count('→')} requests")
def test_a_real_server_follows_the_transcript(transcript, server, connect):
    """Random values in the example stand for whatever the server really chose."""
    players = {name: connect(server.url) for name in ("Ann", "Bob")}
    real = {}
    lines = re.findall(r"^(Ann|Bob|both) +([→←]) (.*(?:\n {4,}.*)*)", transcript, re.MULTILINE)
    assert len(lines) == transcript.count("→") + transcript.count("←") > 0
    for who, arrow, text in lines:
        shown = json.loads(text)
        if arrow == "→":
            validator("ClientMessage").validate(shown)
            if "game" in shown:
                shown["game"] = real[shown["game"]]
            players[who].send(**shown)
            continue
        for name in players if who == "both" else [who]:
            got = players[name].next()
            for field, value in shown.items():
                expected = real.setdefault(value, got[field]) if field in RANDOM_FIELDS else value
                assert got[field] == expected, (name, field)


def test_the_schema_has_every_message_and_field_of_the_tables():
    shapes = json.loads((ROOT / "docs/protocol.schema.json").read_text())["$defs"].values()
    messages = [shape["properties"] for shape in shapes if "type" in shape.get("properties", {})]
    fields_of = {fields["type"]["enum"][0]: set(fields) for fields in messages}
    requests = re.findall(r"^\| `(\w+)` \|([^|]*)\|[^|]*\|$", PROTOCOL, re.MULTILINE)
    assert {"play", "enter", "attempt"} <= dict(requests).keys()
    for message, cell in requests:
        without_asides = re.sub(r"\(.*?\)", "", cell)
        assert names_in(without_asides) <= fields_of[message], message
    for message in "race", "standings":
        for cell, _ in table(PROTOCOL, f"`{message}` has"):
            assert names_in(cell) <= fields_of[message], message


def test_the_coachs_example_addresses_are_answered(server):
    paths = re.findall(r"`(/coach/\w+\?[^`]+?)(?:&game=…)?`", PROTOCOL)
    assert len(paths) >= 5
    for path in paths:
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{server.port}{path}") as response:
            assert json.load(response)


def test_the_example_client_breaks_a_persons_code(server, connect, spawn):
    setter = connect(server.url).send("play", role="setter")
    bot = spawn(sys.executable, ROOT / "examples/bot.py", server.url, "human")
    setter.send("secret", game=setter.until("state")["game"], code="1121")
    assert setter.until("over")["outcome"] == "broken"
    assert bot.finish() == 0 and "broken after" in bot.output


# Python


def test_the_python_sessions_print_what_they_show():
    for session in blocks(LAB, "pycon"):
        examples = doctest.DocTestParser().get_doctest(session, {}, "lab.md", None, 0)
        results = doctest.DocTestRunner().run(examples)
        assert results.attempted and not results.failed


def test_the_bot_plays_the_computer(server):
    (program,) = blocks(LAB, "python")
    assert run(sys.executable, "-c", program.replace("localhost", server.url)).stdout == "broken\n"


def test_the_bot_races(server, connect, spawn):
    (program,) = blocks(LAB, "python")
    (call,) = re.findall(r"`await (Careful\(\)\.race\(.*?\))`", LAB)
    racing, replaced = re.subn(r"Careful\(\)\.play\(.*?\)", call, program)
    assert replaced == 1
    host = connect(server.url).send("enter", playing=False, rounds=1)
    bot = spawn(sys.executable, "-c", racing.replace("localhost", server.url))
    race = host.until("race", players=1)["race"]
    host.send("start", race=race, round=1).until("race", phase="over")
    assert bot.finish() == 0 and bot.output.endswith("broken\n")


def test_play_takes_the_arguments_of_its_table():
    parameters = inspect.signature(Bot.play).parameters
    for name, default, _ in table(LAB, "`play` takes"):
        parameter = parameters[name.strip("`")]
        if default.startswith("`"):
            assert parameter.default == json.loads(default.strip("`"))
        else:
            assert (parameter.default is parameter.empty) == (default == "")


# The lab's commands


@pytest.mark.slow
def test_the_labs_commands_print_what_is_shown():
    sessions = "".join(blocks(LAB, "console"))
    shown = re.findall(r"^\$ (.*)\n([^$]*)", sessions, re.MULTILINE)
    assert [(command, run(*shlex.split(command)).stdout) for command, _ in shown] == shown


@pytest.mark.slow
@pytest.mark.parametrize(("work", "says"), [("marker", "cases agree"), ("bot", "7471 guesses")])
def test_a_starter_that_is_filled_in_passes(work, says, tmp_path):
    def shell(line):
        return run("sh", "-c", line, cwd=tmp_path, env={"PATH": f"{BIN}:{os.environ['PATH']}"})

    (commands,) = (block for block in blocks(LAB, "sh") if f"starter {work}" in block)
    begin, judge = commands.splitlines()
    shell(begin)
    file = tmp_path / begin.split()[-1]
    file.write_text(filled_in(file.read_text(), work, "python"))
    done = shell(judge)
    assert done.returncode == 0 and says in done.stdout


@pytest.mark.slow
def test_the_strategies_have_the_totals_of_their_table():
    for name, _, total, worst in table(LAB, "`--strategy`"):
        (strategy,) = re.findall(r"`(.*)`", name)
        figures = lab_json("solve", "--strategy", strategy)
        assert (figures["total"], figures["worst"]) == (int(total), int(worst)), strategy


def test_a_review_has_the_fields_of_its_table():
    review = lab_json("review", "1122=1,0", "1111=0,0", "3632=4,0")
    documented = set().union(*(names_in(cell) for cell, _ in table(LAB, "Field")))
    assert documented == review.keys() | review["rows"][1].keys()
