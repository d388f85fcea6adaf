"""Runs the commands that only a race has."""

from collections.abc import Callable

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
  /finish        make this round the last
  /debrief       after a round: how the room did, and a game to discuss
  /lock, /unlock let nobody new in; let them in again
  /afresh        on a screen: open a new race with a new link
  /remove NAME   drop someone from the race
  /rules kata, /rounds 5, /clock 60     set the terms, before a race starts"""
_PLAIN: dict[str, Callable[[Session], None]] = {
    "/start": Session.start_round,
    "/stop": Session.stop_round,
    "/finish": Session.finish_race,
    "/lock": lambda session: session.lock(True),
    "/unlock": lambda session: session.lock(False),
    "/afresh": Session.start_afresh,
}
NAMES = *_PLAIN, "/remove", "/standings", "/rules", "/rounds", "/clock"


def question(session: Session, command: str) -> str:
    """Returns what to ask first, for a command that would wipe or cut short the standings."""
    if command == "/start" and session.can("start") and not session.game.playing:
        return races.NEW_RACE
    if command == "/afresh" and session.can("afresh"):
        return races.AFRESH
    return races.FINISH if command == "/finish" and session.can("finish") else ""


def obey(session: Session, command: str, argument: str) -> str:
    """Returns what to say, if anything. Raises a `MastermindError` that says why not."""
    if command == "/remove":
        session.remove(line := races.named(session.race_for("remove"), argument))
        return f"Removing {line.name}..."
    if command == "/standings":
        race = session.race_for("standings")
        return "\n".join(races.standings(race, len(race.standings))) or "Nobody has entered to play yet."
    if command in _PLAIN:
        if argument:
            return f"{command} takes nothing after it. Type /help for the commands."
        _PLAIN[command](session)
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
