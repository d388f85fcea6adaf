"""Defines refusals. Each has a message that a person can act on, and most have a code on the wire."""


class MastermindError(Exception):
    code = "failed"
    retry_after: int | None = None


class UsageError(MastermindError):
    """A command was called wrongly."""


class BadCode(MastermindError, ValueError):
    code = "bad_code"


class BadRules(MastermindError, ValueError):
    code = "bad_rules"


class BadMessage(MastermindError):
    code = "bad_message"


class NotAllowed(MastermindError):
    code = "not_allowed"


class WrongTurn(MastermindError):
    code = "wrong_turn"


class UnknownGame(MastermindError):
    code = "unknown_game"


class UnknownToken(MastermindError):
    code = "unknown_token"


class TooFast(MastermindError):
    code = "too_fast"

    def __init__(self, message: str, retry_after: int | None = None) -> None:
        """`retry_after` is given, in seconds, where the wait is too long for a client to keep resending."""
        super().__init__(message)
        self.retry_after = retry_after


class RaceFull(MastermindError):
    code = "race_full"


class RaceLocked(MastermindError):
    code = "race_locked"


class Removed(MastermindError):
    code = "removed"


class Dismissed(MastermindError):
    code = "dismissed"


class NameTaken(MastermindError):
    code = "name_taken"


class Closed(MastermindError):
    code = "closed"
