"""`mastermind-lab assist`, which helps with a game on a real board."""

from tests.support.processes import run


def lab(*args, **more):
    return run("mastermind-lab", *args, **more)


def test_the_assistant_names_a_conflict_and_lets_it_be_corrected():
    typed = ["1111=0,0", "9 9", "2222=●", "1234=0,4", "fix 3 1,1", "undo", "3632=4,0"]
    output = lab("assist", stdin="\n".join(typed)).stdout
    assert "18 marks are impossible" in output and "Rows 1 and 3 conflict" in output
    assert " 3. 1234  ●○" in output and "3632 is the secret, found in 3 guesses" in output


def test_assist_takes_a_real_sets_colours_by_name():
    assert "--rules board" in run("mastermind-lab", "assist", stdin="red red blue green 1 black\n").stdout
    typed = "black black red blue 1 black 1 white\nfix 1 black black red white 4 black\n"
    done = run("mastermind-lab", "assist", "--symbols", "red blue green yellow black white", stdin=typed)
    assert "rrbg is red red blue green." in done.stdout and " 1. llrb  ●○" in done.stdout
    assert "Congratulations! llrw is the secret" in done.stdout


def test_blank_lines_in_a_pipe_change_nothing():
    assert (
        lab("assist", stdin="\ufeff\r\n1,0\r\n \r\n0,1\r\n").stdout
        == lab("assist", stdin="1,0\n0,1\n").stdout
    )
