"""Races on the real server, through kills and from stored files."""

import json
import shutil
import sqlite3
import time
from collections import defaultdict
from contextlib import closing, suppress
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.processes import ROOT, kill_under_load, run

TINY = {"pegs": 2, "symbols": "12"}
CODES = "11", "12", "21", "22"


@pytest.mark.slow
def test_kill_9_while_rounds_start_and_end_loses_no_entrant_guess_or_point(start_server, connect):
    server = start_server("--rate-limit", "0")
    tokens = [f"{number:032x}" for number in range(8)]
    told, scores = defaultdict(dict), {}

    def play(socket, token):
        """Guesses in order, and as the host starts each round the moment that the last has ended."""
        with suppress(ConnectionClosed):
            socket.send("enter", token=token, name=token[-1], rules=TINY, rounds=20, clock=0)
            for news in map(json.loads, socket.ws):
                assert news["type"] != "error", news
                if news["type"] == "race":
                    scores[token, news["race"]] = news["you"]["points"], news["you"]["seconds"]
                    if news["hosting"] and news["phase"] != "racing":
                        socket.send("start", race=news["race"], round=news["round"] + 1)
                elif news["type"] == "marked":
                    told[news["game"]][news["turn"]] = news["code"]
                if news.get("phase") == "guessing" or news.get("exact", 2) < 2:
                    turn = news.get("turn") or len(news["rows"])
                    socket.send("guess", game=news["game"], turn=turn + 1, code=CODES[turn])

    kill_under_load(
        server,
        [20, 45, 70, 95],
        told,
        lambda: [partial(play, connect(server.url), token) for token in tokens],
    )

    sockets = [connect(server.url).send("resume", token=token) for token in tokens]
    races = [socket.until("race") for socket in sockets]
    race = races[0]
    host = next(socket for socket, news in zip(sockets, races, strict=True) if news["hosting"])
    host.send("stop", race=race["race"], round=race["round"]).send("list").until("lobby")
    games = [
        json.loads(line)
        for line in run("mastermind-server", "export", "--format", "jsonl").stdout.splitlines()
    ]
    stored = {game["game"]: dict(enumerate((row["code"] for row in game["rows"]), 1)) for game in games}
    assert all(turns.items() <= stored[game].items() for game, turns in told.items())
    for token, news in zip(tokens, races, strict=True):
        line = news["you"]
        own = [game for game in games if (game["race"], game["entrant"]) == (race["race"], line["entrant"])]
        assert line["points"] == sum(game["race_points"] for game in own)
        assert (line["points"], line["seconds"]) >= scores.get((token, race["race"]), (0, 0))
    times = [(game["race"], game["number"], game["seconds"]) for game in games if game["seconds"]]
    assert race["players"] == len(tokens) and len(set(times)) == len(times) > 80


def test_a_store_of_format_2_opens(home, start_server, connect):
    """This file is a released format. Never regenerate it: add a new folder for a new format."""
    shutil.copytree(ROOT / "tests/fixtures/format-2", home)
    with closing(sqlite3.connect(home / "server/mastermind.sqlite3")) as db, db:
        db.execute(
            "UPDATE matches SET updated = ?", (time.time(),)
        )  # or the solo game's 30 days would run out
    url = start_server().url
    bob = connect(url).send("resume", token="b" * 32)
    race, state = bob.until("race"), bob.until("state")
    assert (race["room"], race["phase"], race["round"], race["host"]) == ("dojo", "racing", 2, "Ann")
    assert [(line["name"], line["points"], line["status"]) for line in race["standings"]] == [
        ("Ann", 24, "broken"),
        ("Bob", 11, "guessing"),
        ("Cy", 0, "out"),
    ]
    assert [row["code"] for row in state["rows"]] == ["1122"]
    assert connect(url).send("resume", token="d" * 32).next()["code"] == "removed"
    assert connect(url).send("resume", token="e" * 32).until("state")["secret"] == "6655"
    assert connect(url).send("resume", token="1" * 32).until("state")["rows"][0]["code"] == "3344"
    assert len(run("mastermind-server", "export", "--format", "jsonl").stdout.splitlines()) == 4
