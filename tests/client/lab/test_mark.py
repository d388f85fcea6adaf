"""`mastermind-lab mark`."""

import pytest

from tests.support.processes import run


def lab(*args, **more):
    return run("mastermind-lab", *args, **more)


@pytest.mark.parametrize(
    ("args", "output"),
    [
        (["r y g b", "r b c y"], "['p', 'm', 'm']"),
        (["1121", "1241"], "●●○"),
        (["1111", "2222"], "(none)"),
        (["1121", "1241", "--format", "json"], '{"exact": 2, "misplaced": 1}'),
    ],
)
def test_mark(args, output):
    assert lab("mark", *args).stdout == output + "\n"


def test_marks_are_ascii_where_dots_cannot_be_printed():
    assert lab("mark", "1121", "1241", env={"PYTHONIOENCODING": "cp1252"}).stdout == "XXO\n"


def test_words_are_pegs_where_their_letters_would_be_too_many():
    assert (
        run("mastermind-lab", "mark", "sand rock wind fire", "rock sand wind rain").stdout
        == "['p', 'm', 'm']\n"
    )


def test_the_lab_marks_names_as_pegs():
    done = run("mastermind-lab", "mark", "red pink green blue", "pink red green blue")
    assert done.stdout == "['p', 'p', 'm', 'm']\n"
