"""Cases that both the terminal client and the page must get right. Each has a `name`.

resend.json    whether `message` `answers` `request`, which is then not sent again
typing.json    what Enter `plays`, or null, after `keys` are typed one by one into an empty row
results.json   what is said of a finished `state`
"""

import json
from pathlib import Path

import pytest


def each_case(name):
    cases = json.loads(Path(__file__).with_name(f"{name}.json").read_text(encoding="utf-8"))
    return pytest.mark.parametrize("case", cases, ids=[case["name"] for case in cases])
