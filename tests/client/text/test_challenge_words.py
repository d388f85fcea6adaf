from msgspec import convert, to_builtins

from mastermind_client.text import challenges
from mastermind_shared import Rules
from mastermind_shared.protocol import Standings
from tests.cases import each_case


@each_case("challenges")
def test_what_is_said_of_standings(case, monkeypatch):
    monkeypatch.setattr(challenges, "can_print", lambda text: True)
    given = convert(case["standings"] | {"rules": to_builtins(Rules.of()), "lines": []}, Standings)
    assert case["said"] == [
        challenges.title(given),
        challenges.status(given),
        challenges.result(given.you, given),
        challenges.last_winner(given),
        challenges.shared_result(given, given.you, "LINK"),
    ]
