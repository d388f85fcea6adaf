"""Reads codes as people type them, and draws them at random."""

import re
import unicodedata
from random import Random

from .errors import BadCode, BadRules
from .rules import COLOURS, RANGES, Rules, palette
from .text import plural

_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060]")
_SEPARATORS = re.compile(
    r"""[\s,;:./\\|+_、。·・•\-\u2010-\u2015\u2212'"`\u2018-\u201f«»‹›「」()\[\]{}<>]+"""
)
_LETTERS = {name: letter for letter, name in COLOURS.items()}
_AZERTY_DIGITS = set("&éèçà§")  # what the digits' keys give without Shift, besides punctuation
_COLOUR_NAMES = {*_LETTERS, "black", "brown", "gold", "gray", "grey", "magenta", "pink", "silver", "violet"}


def plain(text: str) -> str:
    """Returns text in lower case, with one form of each character, and any script's digits as 0 to 9."""
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).lower()
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def words_in(text: str) -> list[str]:
    """Returns the words in lower case, without what people put between pegs and around them."""
    if text.isascii() and text.isalnum():
        return [text.lower()]
    return [word for word in _SEPARATORS.split(plain(text)) if word]


def read_any_pegs(*codes: str) -> list[list[str]]:
    """Returns the pegs of codes that belong together, when no rules say what the symbols are.

    >>> read_any_pegs("12 34", "red pink"), read_any_pegs("1 10 2")
    ([['1', '2', '3', '4'], ['r', 'pink']], [['1', '10', '2']])
    """
    if (whole := "".join(codes)).isascii() and whole.isalnum():  # a bot marks such codes by the million
        return [list(code.lower()) for code in codes]
    texts = [words_in(code) for code in codes]
    colours = any(_COLOUR_NAMES.intersection(words) for words in texts if len(words) > 1)
    # Pegs that are merely grouped come in groups of one size, or in only two.
    uneven = len(set(map(len, texts))) == 1 and any(
        len(ws) > 2 and len(set(map(len, ws))) > 1 for ws in texts
    )

    # Words are pegs too where their letters would be more pegs than any game has.
    wordy = len(set(map(len, texts))) == 1 and any(len("".join(ws)) > RANGES["pegs"][-1] for ws in texts)

    def pegs(word: str, alone: bool) -> list[str]:
        wordlike = not alone and word.isalpha() and len(word) > 2 and set(word) - set(COLOURS)
        named = wordlike and (colours or wordy)
        return [_LETTERS.get(word, word)] if named or (uneven and not colours) else list(word)

    return [[peg for word in words for peg in pegs(word, len(words) == 1)] for words in texts]


def _without_names(words: list[str], rules: Rules) -> list[str]:
    # Alone, "cyan" may well be the pegs c, y, a and n.
    spelt = len(words) == 1 and not words[0].strip(rules.symbols)
    return words if spelt else [_LETTERS.get(word, word) for word in words]


def read_pegs(text: str, rules: Rules) -> str:
    """Returns the pegs in typed text, however many. Raises `BadCode` if it has anything else."""
    words = _without_names(words_in(text), rules)
    pegs = "".join(words)
    if unknown := pegs.strip(rules.symbols):
        word = next(word for word in words if unknown[0] in word)
        meant_as_name = len(words) > 1 and len(word) > 2 and word.isalpha()
        raise BadCode(_not_a_symbol(word[:20] if meant_as_name else unknown[0], rules))
    return pegs


def pegs_so_far(text: str, rules: Rules) -> str:
    """Returns the pegs of text that is still being typed. A colour's name is one peg as soon as it must be.

    >>> pegs_so_far("red, yel", Rules.of("kata")), pegs_so_far("129", Rules.of())
    ('ry', '129')
    """
    words = _without_names(words_in(text), rules)
    if words and words[-1].strip(rules.symbols):
        words[-1] = next((_LETTERS[name] for name in _LETTERS if name.startswith(words[-1])), words[-1])
    return "".join(words)


def parse_code(text: str, rules: Rules) -> str:
    """Returns the canonical form of a typed code. `BadCode` says what is wrong with any other text.

    >>> parse_code("Red, yellow, GREEN, cyan", Rules.of("kata"))
    'rygc'
    """
    code = text
    if len(code) != rules.pegs or code.strip(rules.symbols):  # clients send it canonical already
        code = read_pegs(text, rules)
        if not code:
            raise BadCode(f"nothing typed; a code is {rules.pegs} of {palette(rules)}")
        if len(code) != rules.pegs:
            raise BadCode(f"{plural(len(code), 'peg')} given, {rules.pegs} needed")
    if not rules.repeats and len(set(code)) < len(code):
        repeated = next(peg for peg in code if code.count(peg) > 1)
        raise BadCode(f"{repeated} is repeated, and this game allows no repeats")
    return code


def _not_a_symbol(text: str, rules: Rules) -> str:
    message = f"{text if text.isprintable() else ascii(text)} is not one of {palette(rules)}"
    if text in COLOURS and all(symbol in COLOURS for symbol in rules.symbols):
        message += f"; --symbols {rules.symbols}{text} adds it"
    if text in _AZERTY_DIGITS and rules.symbols.isdigit():
        message += "; hold Shift to type a digit"
    return message


def read_symbols(text: str) -> str:
    """Returns a game's symbols from a list of them, which may have ranges and the names of colours.

    >>> read_symbols("0-9"), read_symbols("Red, blue, green"), read_symbols("a-c 1 2")
    ('0123456789', 'rbg', 'abc12')
    """
    words = words_in(re.sub(r"(?<![\w–-])(\w) ?(?:[–-]|\.\.) ?(\w)(?![\w–-])", _spelt_out, plain(text)))
    if len(words) > 1:
        if lacking := [word for word in words if word in _COLOUR_NAMES and word not in _LETTERS]:
            raise BadRules(
                f"there is no {lacking[0]} peg; choose from {', '.join(_LETTERS)}, or use any letter"
            )
        words = [_LETTERS.get(word, word) for word in words]
    return "".join(words)


def _spelt_out(ends: re.Match[str]) -> str:
    first, last = ends.groups()
    if first.isdigit() != last.isdigit() or first > last:
        raise BadRules(f"{ends[0]} is not a range; write one such as 0-9 or a-f, or list the symbols")
    return " ".join(map(chr, range(ord(first), ord(last) + 1)))


def random_code(rules: Rules, random: Random) -> str:
    """Returns any legal code, each as likely as the next."""
    number = random.randrange(rules.size)
    symbols = list(rules.symbols)
    code = ""
    for _ in range(rules.pegs):
        number, index = divmod(number, len(symbols))
        code += symbols[index] if rules.repeats else symbols.pop(index)
    return code
