"""What the packages load, make public and publish."""

import json
import re
import sys

import mastermind_client
import mastermind_shared
from tests.support.processes import ROOT, run
from tools.schema import schema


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


def test_the_results_and_the_size_check_load_no_numpy():
    program = "import sys, mastermind_solver.results; print('numpy' in sys.modules)"
    assert run(sys.executable, "-c", program).stdout == "False\n"
