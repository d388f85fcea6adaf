"""Runs the page's pure modules in Node."""

import json
from functools import cache

from tests.support.processes import ROOT, program, run, unavailable

MODEL = ROOT / "server/mastermind_server/web/model"


@cache
def bundled_model():
    """A script that puts each module in scope under its own name."""
    names = [file.stem for file in MODEL.glob("*.ts") if "." not in file.stem]
    entry = "".join(f"export * as {name} from './{name}';" for name in names)
    done = run(node_program("esbuild"), "--bundle", "--global-name=model", stdin=entry, cwd=MODEL)
    assert done.returncode == 0, done.stderr
    return f"{done.stdout} const {{{', '.join(names)}}} = model;"


def node_program(name):
    path = ROOT / "node_modules/.bin" / name
    return path if path.exists() else unavailable(f"{name} is not installed; run npm ci")


def evaluate(expression, given=None):
    """Each module is in scope, and so is `given`."""
    script = (
        f"{bundled_model()} const given = {json.dumps(given)}; console.log(JSON.stringify({expression}));"
    )
    done = run(program("node"), "--input-type=module", stdin=script)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@cache
def outcomes(name, function):
    """By each case's name, from one run of Node."""
    cases = json.loads((ROOT / f"tests/cases/{name}.json").read_text(encoding="utf-8"))
    return evaluate(f"Object.fromEntries(given.map(each => [each.name, ({function})(each)]))", cases)
