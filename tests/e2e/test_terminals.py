"""The real client, in pseudo-terminals."""

import pytest

from tests.support.processes import eventually, free_port


@pytest.fixture
def join(terminal, server):
    return lambda role, *flags, **more: terminal(
        "mastermind-client", "--role", role, "--server", server.url, *flags, **more
    )


@pytest.mark.slow
def test_two_boards_play_a_two_game_match_through_a_restart(join, server):
    ann = join("setter", "--name", "Ann", "--games", "2")
    ann.expect("Waiting for a breaker")
    bob = join("breaker", "--name", "Bob", env={"NO_COLOR": "1"})
    ann.expect("Choose your secret")
    ann.type("1234\r")
    bob.expect("Your move: guess 1")
    assert "\a" in ann.raw and "\a" in bob.raw
    bob.type("1122\r").expect("guess 2")
    bob.type("1234\r").expect("Press Enter for the next game")
    ann.expect("Press Enter for the next game")
    server.close()
    ann.expect("reconnecting")
    ann.type("\r")
    server.start()
    bob.expect("ready")
    assert "1   1   2   2   ● ○" in bob.text
    bob.type("\r").expect("Choose your secret")
    bob.type("6655\r")
    ann.expect("Your move: guess 1")
    ann.type("6655\r")
    ann.expect("(?s)You win, 1 guess to 2!.*Enter offers")
    bob.expect("Ann wins, 1 guess to 2")
    ann.type("\r")
    bob.expect("Ann offers a rematch")
    server.close()
    bob.expect("reconnecting")
    server.start()
    bob.gone("reconnecting").expect("Ann offers a rematch")
    bob.type("\r").expect("game 1 of 2")
    assert bob.type("\x03").finish() == 130
    bob.expect("Your seat is held for 2 minutes")
    join("breaker", "--name", "Bob").expect("Resuming your saved game")


@pytest.mark.slow
def test_keys_that_arrive_in_a_burst_keep_their_order(terminal):
    right, left, up, down = (f"\x1b[{letter}" for letter in "CDAB")
    player = terminal("mastermind-client", "--pegs", "8", env={"MASTERMIND_PORT": str(free_port())})
    player.expect("More ways to play")
    player.type(f"{down}{down}{up}{up}{right}\r").expect("(?s)15 turns.*Your move")
    player.type("rrrryyyy\rgg").expect("2▶  g   g")
    player.type(f"{up}{left}p\r").expect(" 2   r   r   r   r   y   y   y   p")


@pytest.mark.slow
def test_a_burst_fills_the_form_field_by_field_and_join_terms_are_whole(terminal, server, connect):
    rules = {"pegs": 5, "symbols": "12345678", "repeats": False, "turns": 9}
    connect(server.url).send("play", role="setter", name="Maximiliane", rules=rules, games=4, clock=90)
    player = terminal("mastermind-client", env={"MASTERMIND_PORT": str(server.port)})
    player.expect("(?s)Join Maximiliane as the breaker.*5 of 1-8, no repeats, 9 turns.*a 90-second clock")
    player.type("\tZed\t\t\x1b[C").expect("(?s)Name +Zed .*Room +public ")
    player.type("\tlunch\t\t\x1b[C").expect("(?s)Room +lunch .*Match +‹ 2 games")


@pytest.mark.slow
def test_line_mode_hides_the_secret_drops_early_input_and_offers_a_rematch(join):
    ann = join("setter", "--plain")
    ann.expect("Waiting for a breaker")
    ann.type("5555\r").expect("not your turn")
    bob = join("breaker", "--plain", env={"NO_COLOR": "1"})
    ann.expect("Your secret")
    bob.expect("to set the secret")
    bob.type("/help\r").expect("/resign")
    ann.type("6543\r")
    bob.expect("12 turns left")
    bob.type("1234\r").expect("1234  ○○")
    ann.expect("1  2  3  4   ○○")
    assert "6543" not in ann.raw and "5555" not in ann.raw
    assert "\x1b[" in ann.raw and "\x1b[" not in bob.raw
    bob.type("6543\r")
    for player in ann, bob:
        player.expect(r"Play again\?")
        player.type("y\r")
    bob.expect("Your secret")
    bob.type("2211\r")
    ann.expect("Your guess")
    assert "2211" not in bob.text
    bob.type("quit\r").expect("Did you mean /quit")
    bob.type("/quit\r").expect("Step away")
    assert bob.type("s\r").finish() == 0 and bob.child.getecho()


@pytest.mark.slow
def test_the_same_command_resumes_solo_and_new_gives_it_up(terminal):
    def solo(*flags):
        return terminal("mastermind-client", "--solo", "--plain", "--pegs", "8", "--rules", "super", *flags)

    first = solo()
    first.expect("12 turns left")
    first.type("11111111\r").expect("11 turns left")
    second = solo()
    second.expect("12 turns left")
    second.type("/resign\r").expect("Resign this game")
    second.type("yes\r").expect("Play again")
    assert second.type("n\r").finish() == 0
    assert first.type("\x03").finish() == 130
    again = solo()
    again.expect("(?s)Resuming.*11 turns left")
    assert again.type("\x04").finish() == 0
    solo("--new").expect("(?s)given up.*12 turns left")


def test_a_host_is_warned_before_ending_other_connections(terminal, connect):
    port = free_port()
    host = terminal(
        "mastermind-client", "--serve", "--role", "setter", "--plain", env={"MASTERMIND_PORT": str(port)}
    )
    host.expect("█▀▀▀▀▀█")
    guest = connect(f"ws://127.0.0.1:{port}/ws").send("play", role="breaker")
    host.expect("Your secret")
    host.type("\x03").expect("quitting ends 1 other connection")
    assert host.type("\x03").finish() == 130
    assert list(guest.ws) and guest.ws.close_code == 1001


@pytest.mark.slow
def test_a_host_who_takes_back_ctrl_c_and_quits_later_exits_with_0(terminal, connect):
    port = free_port()
    host = terminal("mastermind-client", "--serve", "--role", "setter", env={"MASTERMIND_PORT": str(port)})
    host.expect("Waiting for a breaker")
    connect(f"ws://127.0.0.1:{port}/ws").send("list").until("lobby")
    host.type("\x03").expect("You are the host")
    host.type("\x1b[B\r")
    eventually(lambda: "You are the host" not in host.text)
    host.type("/quit\r").expect("You are the host")
    assert host.type("\r").finish() == 0


def test_the_servers_qr_code_obeys_no_color(terminal):
    server = terminal("mastermind-server", "--port", "0", size=(40, 100), env={"NO_COLOR": "1"})
    server.expect("(?s)█▀▀▀▀▀█.*Ctrl-C")
    assert "\x1b[" not in server.raw


def test_the_server_shows_a_qr_code_on_a_terminal(terminal):
    server = terminal("mastermind-server", "--port", "0", size=(40, 100))
    server.expect("(?s)http://127.*█▀▀▀▀▀█.*Ctrl-C")
    assert server.type("\x03").finish() == 0


def test_what_is_typed_is_what_is_played(join, server, connect):
    setter = connect(server.url).send("play", role="setter", rules={"preset": "kata", "turns": 4})
    player = join("breaker")
    setter.send("secret", game=setter.until("state")["game"], code="pppp")
    player.expect("Your move")
    caps_lock = "\x1b[57358;65;82u"
    player.type(f"Red, yellow, green, cyan\r{caps_lock}ygco\rred yellow\r\x1b[Bｏ/ｏ/ｒ/ｒ\r\x1b[A\r\r")
    assert [row["code"] for row in setter.until("over")["rows"]] == ["rygc", "ygco", "oorr", "oorr"]


@pytest.mark.slow
def test_a_second_enter_leaves_the_result_standing(terminal):
    player = terminal("mastermind-client", "--solo", "--turns", "1")
    player.expect("Your move")
    player.type("1122\r\r").expect("Play again")
    player.type("r").expect("▶ 1 +1 +1 +2 +2")


@pytest.mark.slow
def test_with_no_arguments_the_game_in_play_and_the_name_come_back(terminal, server, connect):
    env = {"MASTERMIND_PORT": str(server.port)}
    connect(server.url).send("play", role="setter", name="Cy").until("waiting")
    first = terminal("mastermind-client", env=env)
    first.expect("Join Cy")
    first.type("\t").expect("What others see")
    first.type("Zed\r").expect("Settings")
    first.type("\x1b[B" * 8 + "\r").expect("(?s)Zed .you.*Cy is choosing")
    assert first.type("\x03").finish() == 130
    second = terminal("mastermind-client", env=env)
    second.expect("(?s)Resume.*Zed.*Against Cy")
    second.type("\r").expect("Cy is choosing")


@pytest.mark.parametrize("command", ["hint", "assist"])
def test_the_lab_gives_a_person_its_hint_in_plain_words(terminal, command):
    terminal("mastermind-lab", command).expect("Try 1123. With 1,296 codes possible, it is the best guess")
