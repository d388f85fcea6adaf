"""Plays a real game, a head to head, a race and a puzzle, and photographs them for the README."""

import asyncio
import json
import os
import random
import shutil
import tempfile
from collections.abc import Callable
from contextlib import AsyncExitStack
from html import escape
from itertools import product
from pathlib import Path
from typing import Any

from playwright.async_api import Browser, async_playwright
from rich.terminal_theme import MONOKAI
from textual.pilot import Pilot
from websockets.asyncio.client import ClientConnection, connect

from mastermind_client.plan import Plan
from mastermind_client.session.flow import Launch
from mastermind_client.tui.app import BoardApp
from mastermind_server.app import run_server
from mastermind_server.limits import Limits
from mastermind_server.settings import Settings
from mastermind_shared import mark
from mastermind_shared.address import page_url

DOCS = Path(__file__).parents[1] / "docs"
SECRET = "3632"
GUESSES = ["1122", "1344", "3526", "1462"]
RIVALS_GUESSES = ["1122", "3314", "5416", "6514", "4516", "4615"]
SHOWN_URL = "ws://192.168.1.20:1296/ws"  # only drawn, in place of loopback
TEAMS = ["Otters", "Foxes", "Herons", "Yaks", "Newts", "Owls", "Wrens", "Hares", "Ravens", "Seals", "Moles"]


def as_html(app: BoardApp) -> str:
    """Draws the terminal's cells, each in its own colours."""
    lines = []
    for strip in app.screen._compositor.render_strips():
        cells = []
        for text, style, _ in strip:
            css = style.get_html_style(MONOKAI) if style else ""
            cells += [f'<span style="{css}">{escape(character)}</span>' for character in text]
        lines.append(f"<div>{''.join(cells)}</div>")
    css = "span { display: inline-block; width: 9px; height: 18px; white-space: pre; vertical-align: top }"
    body = "margin: 0; padding: 10px; background: #17130f; font: 15px/18px 'DejaVu Sans Mono', monospace"
    return f'<style>{css}</style><body style="{body}">{"".join(lines)}</body>'


async def until(pilot: Pilot[None], condition: Callable[[], object]) -> None:
    async with asyncio.timeout(20):
        while not condition():
            await pilot.pause(0.05)


async def photograph_board(browser: Browser, url: str) -> None:
    phone = await browser.new_page()
    app = BoardApp(Launch(Plan("duel", "breaker", url, games=2, clock=90, name="Laptop")))
    async with app.run_test(size=(80, 32)) as pilot:
        await phone.goto(f"{page_url(url)}?role=setter")
        await phone.wait_for_selector(":text('Laptop invites you')")
        await phone.fill("[name=name]", "Phone")
        await phone.click("#join")
        await phone.wait_for_selector("#tray")
        await phone.keyboard.type(SECRET + "\n")
        for guess in GUESSES:
            await until(pilot, lambda: app.shown and app.shown.flow.can_play)
            await pilot.press(*guess, "enter")
        await phone.wait_for_selector("#status:has-text('guess 5')")
        await pilot.press(*SECRET[:2])
        terminal = await browser.new_page(viewport={"width": 740, "height": 596}, device_scale_factor=2)
        await terminal.set_content(as_html(app))
        await terminal.screenshot(path=DOCS / "board.png")


async def photograph_head_to_head(browser: Browser, url: str) -> None:
    phone = await browser.new_page(viewport={"width": 360, "height": 640}, device_scale_factor=1.5)
    rival = await browser.new_page()
    for page, name in (phone, "Robins"), (rival, "Otters"):
        await page.goto(f"{page_url(url)}?role=both")
        await page.fill("[name=name]", name)
        await page.click("#join")
    for page, secret in (phone, RIVALS_GUESSES[-1]), (rival, SECRET):
        await page.wait_for_selector("#tray")
        await page.keyboard.type(secret + "\n")
    for page, guesses in (rival, [*RIVALS_GUESSES, ""]), (phone, [*GUESSES, SECRET[:2]]):
        await page.wait_for_selector("#status:has-text('Your guess 1')")
        await page.keyboard.type("\n".join(guesses))
    await phone.wait_for_selector("#note:has-text('with this guess to win')")
    await asyncio.sleep(1)  # for the pegs to land
    await phone.screenshot(path=DOCS / "head-to-head.png")


async def receive(socket: ClientConnection, kind: str) -> Any:
    while (message := json.loads(await socket.recv()))["type"] != kind:
        pass
    return message


async def guess_a_while(socket: ClientConnection, guesses: int) -> None:
    game = (await receive(socket, "state"))["game"]
    codes = ["".join(code) for code in product("123456", repeat=4)]
    for turn in range(1, guesses + 1):
        code = random.choice(codes)
        await socket.send(json.dumps({"type": "guess", "game": game, "turn": turn, "code": code}))
        marked = await receive(socket, "marked")
        if marked["exact"] == len(code):
            return
        codes = [each for each in codes if mark(each, code) == (marked["exact"], marked["misplaced"])]


async def photograph_race(browser: Browser, url: str) -> None:
    screen = await browser.new_page(viewport={"width": 1280, "height": 720}, color_scheme="dark")
    await screen.goto(f"{page_url(url)}?race&screen")
    await screen.wait_for_selector(".qr")
    phone = await browser.new_page(viewport={"width": 360, "height": 640}, device_scale_factor=1.5)
    await phone.goto(f"{page_url(url)}?race")
    await phone.fill("[name=name]", "Robins")
    await phone.click("#join")
    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(connect(url, proxy=None, max_queue=None)) for _ in TEAMS]
        for socket, name in zip(sockets, TEAMS, strict=True):
            await socket.send(json.dumps({"type": "enter", "name": name}))
            await screen.wait_for_selector(f"#standings :text('{name}')")
        await screen.keyboard.press("Space")
        await phone.wait_for_selector("#tray")
        await phone.keyboard.type("\n".join([*GUESSES[:3], SECRET[:2]]))
        for number, socket in enumerate(sockets):
            await guess_a_while(socket, 6 if number < 3 else 2 + number % 3)
        await asyncio.sleep(2)  # for the standings to arrive and the pegs to land
        await phone.screenshot(path=DOCS / "phone.png")
        await screen.screenshot(path=DOCS / "race.png")


async def photograph_puzzle(browser: Browser, url: str) -> None:
    phone = await browser.new_page(viewport={"width": 360, "height": 640}, device_scale_factor=1.5)
    await phone.goto(f"{page_url(url)}?puzzle&row=1354=0,2&row=3343=0,1&row=5226=1,2&row=1665=0,1")
    for _ in range(13):
        await phone.locator("#help").press("Enter")
    await asyncio.sleep(1)  # for the pegs to land
    await phone.screenshot(path=DOCS / "puzzle.png")


async def main(home: Path) -> None:
    os.environ["MASTERMIND_HOME"] = str(home)
    settings = Settings(
        home / "store.sqlite3", limits=Limits(connections=50), public_url=SHOWN_URL, coach=True
    )
    async with asyncio.timeout(120), run_server(settings) as server, async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        await photograph_board(browser, server.local_url)
        await photograph_head_to_head(browser, server.local_url)
        await photograph_race(browser, server.local_url)
        await photograph_puzzle(browser, server.local_url)
        await browser.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
