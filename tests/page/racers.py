"""Entrants on plain sockets, to fill a race around the page."""

import json
from itertools import product

from mastermind_shared import mark
from tests.support.processes import PATIENCE
from tests.support.sockets import Socket


class Racer(Socket):
    def __init__(self, url, name, **fields):
        super().__init__(url, max_queue=None)
        self.token = self.send("enter", name=name, **fields).until("seated")["token"]
        self.race = self.until("race")

    def next(self):
        return json.loads(self.ws.recv(PATIENCE))

    def deal(self):
        """Waits for the next round's game."""
        state = self.until("state", phase="guessing")
        self.game, self.turn, rules = state["game"], 0, state["rules"]
        self.codes = ["".join(code) for code in product(rules["symbols"], repeat=rules["pegs"])]
        return self

    def guess(self, code):
        self.turn += 1
        marked = self.send("guess", game=self.game, turn=self.turn, code=code).until("marked")
        return marked["exact"], marked["misplaced"]

    def solve(self):
        """Returns the secret."""
        while (marks := self.guess(code := self.codes[len(self.codes) // 3]))[0] < len(code):
            self.codes = [each for each in self.codes if tuple(mark(each, code)) == marks]
        return code
