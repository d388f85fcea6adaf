"""Reading codes as people type them, and drawing them at random."""

import re
import unicodedata
from random import Random

from .errors import BadCode
from .rules import COLOURS, Rules, palette

_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
_SEPARATORS = re.compile(r"""[\s,;、\-\u2010-\u2015\u2212'"`\u2018-\u201f«»‹›「」()\[\]{}<>]+""")
_LETTERS = {name: letter for letter, name in COLOURS.items()}


def _words(text: str) -> list[str]:
    if text.isascii() and text.isalnum():
        return [text.lower()]
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).lower()
    words = [word for word in _SEPARATORS.split(text) if word]
    # Alone, "cyan" may well be the pegs c, y, a and n.
    return [_LETTERS.get(word, word) for word in words] if len(words) > 1 else words


def read_pegs(text: str) -> str:
    """The pegs in typed text, whatever the rules."""
    return "".join(_words(text))


def parse_code(text: str, rules: Rules) -> str:
    """The canonical form of a typed code. `BadCode` says what is wrong with any other text.

    >>> parse_code("Red, yellow, GREEN, cyan", Rules.of("kata"))
    'rygc'
    """
    words = _words(text)
    code = "".join(words)
    if not code:
        raise BadCode(f"nothing typed; a code is {rules.pegs} of {palette(rules)}")
    if unknown := code.strip(rules.symbols):
        word = next(word for word in words if unknown[0] in word)
        meant_as_name = len(words) > 1 and len(word) > 2 and word.isalpha()
        raise BadCode(_not_a_symbol(word[:20] if meant_as_name else unknown[0], rules))
    if len(code) != rules.pegs:
        raise BadCode(f"{len(code)} peg{'s' * (len(code) != 1)} given, {rules.pegs} needed")
    if not rules.repeats and len(set(code)) < len(code):
        repeated = next(peg for peg in code if code.count(peg) > 1)
        raise BadCode(f"{repeated} is repeated, and this game allows no repeats")
    return code


def _not_a_symbol(text: str, rules: Rules) -> str:
    message = f"{text if text.isprintable() else ascii(text)} is not one of {palette(rules)}"
    if text in COLOURS and all(symbol in COLOURS for symbol in rules.symbols):
        message += f"; --symbols {rules.symbols}{text} adds it"
    return message


def random_code(rules: Rules, random: Random) -> str:
    """Any legal code, each as likely as the next."""
    number = random.randrange(rules.size)
    symbols, code = list(rules.symbols), ""
    for _ in range(rules.pegs):
        number, index = divmod(number, len(symbols))
        code += symbols[index] if rules.repeats else symbols.pop(index)
    return code
