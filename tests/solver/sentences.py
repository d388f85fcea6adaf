"""Reads the coach's sentences as a person would, so that what they state can be checked."""

import re

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]
PLACES = ["first", "second", "third", "fourth", "fifth"]


def claims_in(text):
    """Yields a test for each claim about the secret that some text makes."""
    place = "|".join(PLACES)
    for symbol, no, places in re.findall(rf"\b(\d) is (not )?((?:(?:{place})(?:, | and | or )?)+)", text):
        for at in map(PLACES.index, re.findall(place, places)):
            yield lambda code, symbol=symbol, no=no, at=at: (code[at] == symbol) != bool(no)
    for amounts in re.findall(r"[Tt]he secret has ([^.]*)", text):
        for symbols in re.findall(r"\bno ((?:\d(?:, | or )?)+)", amounts):
            yield lambda code, symbols=symbols: not set(code) & set(symbols)
        for symbols in re.findall(r"at most one each of ((?:\d(?:, | and )?)+)", amounts):
            yield lambda code, symbols=symbols: all(
                code.count(each) <= 1 for each in re.findall(r"\d", symbols)
            )
        for another, symbol in re.findall(r"\ba(nother|n?) (\d)", amounts):
            yield lambda code, symbol=symbol, least=1 + (another == "nother"): code.count(symbol) >= least
        for count, symbol in re.findall(r"(\w+) more (\d)", amounts):
            yield lambda code, symbol=symbol, count=count: code.count(symbol) > NUMBERS.index(count)
        for how, count, symbol in re.findall(
            rf"(exactly |only |at most )?({'|'.join(NUMBERS[1:])}) (\d)", amounts
        ):
            allowed = {"": range(NUMBERS.index(count), 9), "at most ": range(NUMBERS.index(count) + 1)}
            wanted = allowed.get(how, [NUMBERS.index(count)])
            yield lambda code, symbol=symbol, wanted=wanted: code.count(symbol) in wanted
