"""Names the players of a game, from the listener's side."""

from unicodedata import bidirectional

from mastermind_shared.protocol import LiveGame, State


def isolated(name: str) -> str:
    """Keeps a name that is written from right to left from taking the number beside it along.

    Other names are left alone, since some terminals draw these two marks as boxes.
    """
    is_right_to_left = any(bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if is_right_to_left else name


def name(state: State | LiveGame, role: str) -> str:
    player = state.players[role]
    return isolated(player.shown_as or player.name)


def who(state: State, role: str) -> str:
    """Names a player at the start of a sentence."""
    return "You" if role == state.role else name(state, role)


def whom(state: State, role: str) -> str:
    """Names a player within a sentence."""
    return "you" if role == state.role else name(state, role)
