"""The commands that only a race has."""

from msgspec.structs import replace

from mastermind_shared import BadRules, Rules

from ..plan import Terms
from ..session.session import Session
from ..text import races

HELP = """\
Type a code and press Enter. A bad code costs no turn.
  /standings     who is where
  /review        go over your game, once its round has ended
  /resign        give up this round
  /quit          stop playing (Ctrl-C steps away and keeps your place)
For the host:
  /start, /stop  begin the next round; end this one now
  /remove NAME   drop someone from the race
  /rules kata, /rounds 5, /clock 60     set the terms, before a race starts"""
NAMES = "/start", "/stop", "/remove", "/standings", "/rules", "/rounds", "/clock"


def obey(session: Session, command: str, argument: str) -> str:
    """Returns what to say, if anything. Raises a `MastermindError` that says why not."""
    if command == "/remove":
        session.remove(line := races.named(session.race_for("remove"), argument))
        return f"Removing {line.name}..."
    if command == "/standings":
        race = session.race_for("standings")
        lines = [*races.standings(race, len(race.standings)), races.limit(race)]
        return "\n".join(filter(None, lines)) or "Nobody has entered to play yet."
    if command in ("/start", "/stop"):
        if argument:
            return f"{command} takes nothing after it. Type /help for the commands."
        (session.start_round if command == "/start" else session.stop_round)()
        return ""
    session.race_for("choose_terms")
    session.choose_terms(_changed(session.terms, command, argument))
    return f"Terms from the next /start: {races.terms(session.terms)}."


def _changed(terms: Terms, command: str, argument: str) -> Terms:
    if command == "/rules":
        return replace(terms, rules=Rules.of(argument.lower()))
    if not argument.isdecimal() or len(argument) > 9:
        raise BadRules(f"{command} takes a whole number")
    return (
        replace(terms, games=int(argument)) if command == "/rounds" else replace(terms, clock=int(argument))
    )
