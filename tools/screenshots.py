"""Plays a real game between the board and the page, and photographs both for the README."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import Callable
from html import escape
from pathlib import Path

from playwright.async_api import async_playwright
from rich.terminal_theme import MONOKAI
from textual.pilot import Pilot

from mastermind_client.net.embedded import host_solo
from mastermind_client.plan import Plan
from mastermind_client.tui.app import BoardApp
from mastermind_shared.address import page_url

DOCS = Path(__file__).parents[1] / "docs"
SECRET, GUESSES = "3632", ["1122", "1344", "3526", "1462"]


def as_html(app: BoardApp) -> str:
    """The terminal's cells, each in its own colours."""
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


async def main(home: Path) -> None:
    os.environ["MASTERMIND_HOME"] = str(home)
    async with host_solo(home / "store.sqlite3") as server, async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        phone = await browser.new_page(viewport={"width": 360, "height": 640}, device_scale_factor=1.5)
        await phone.goto(page_url(server.local_url))
        await phone.fill("[name=name]", "Phone")
        await phone.click("[value=setter]")
        app = BoardApp(Plan("join", "breaker", server.local_url, games=2, clock=90, name="Laptop"), "ignore")
        async with app.run_test(size=(80, 32)) as pilot:
            await phone.wait_for_selector("#tray")
            await phone.keyboard.type(SECRET + "\n")
            for guess in GUESSES:
                await until(pilot, lambda: app.board and app.board.session.need == "guess")
                await pilot.press(*guess, "enter")
            await phone.wait_for_selector("#status:has-text('guess 5')")
            await pilot.press(*SECRET[:2])
            await phone.click("#reveal")
            await phone.screenshot(path=DOCS / "phone.png")
            terminal = await browser.new_page(viewport={"width": 740, "height": 596}, device_scale_factor=2)
            await terminal.set_content(as_html(app))
            await terminal.screenshot(path=DOCS / "board.png")
        await browser.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
