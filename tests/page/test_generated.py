"""What is generated for the page, and committed, is fresh."""

from mastermind_server.net.page import WEB
from tests.page.node import node_program
from tests.support.processes import ROOT, program, run


def test_the_bundle_is_built_from_the_source_as_it_is_now(tmp_path):
    node_program("esbuild")
    done = run(program("npm"), "run", "build", "--", tmp_path, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    for name in "app.js", "app.css", "teaching.js", "teaching.css":
        assert (tmp_path / name).read_bytes() == (WEB / "built" / name).read_bytes(), "run make page"


def test_the_types_of_the_messages_are_those_of_the_schema():
    node_program("json2ts")
    done = run(program("node"), ROOT / "tools/page_types.mjs")
    assert done.stdout == (WEB / "model/messages.generated.ts").read_text("utf-8"), "run make schema"
