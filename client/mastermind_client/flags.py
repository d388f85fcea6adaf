"""Defines the rule flags, which the client and the lab share."""

import argparse

from mastermind_shared.codes import read_symbols
from mastermind_shared.rules import PRESETS, RuleChoices, span


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("rules")
    group.add_argument("--rules", type=str.lower, choices=list(PRESETS), help="a preset (default: classic)")
    group.add_argument("--pegs", type=int, metavar="N", help=span("pegs"))
    group.add_argument(
        "--symbols", help=f"{span('symbols')} letters, digits or colours, such as 0-9 or rygcpob"
    )
    group.add_argument("--turns", type=int, metavar="N", help=span("turns"))
    group.add_argument("--no-repeats", action="store_true", help="no symbol twice in a code")


def rule_choices(given: argparse.Namespace) -> RuleChoices | None:
    """Returns what the flags choose, or None if none was given. Raises `BadRules`."""
    choices = RuleChoices(
        preset=given.rules,
        pegs=given.pegs,
        symbols=None if given.symbols is None else read_symbols(given.symbols),
        turns=given.turns,
        repeats=False if given.no_repeats else None,
    )
    choices.resolve()
    return None if choices == RuleChoices() else choices
