"""The full screen, run in the test's own process."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from mastermind_client.session.flow import Launch
from mastermind_client.tui.app import BoardApp

NAME = "[/][@click=app.quit]x[/]"  # which must stay text


def screen(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


@asynccontextmanager
async def playing(plan, size=(80, 24), start_screen=False):
    app = BoardApp(Launch(plan, "resume"), start_screen=start_screen)
    app.bells = 0
    app.bell = lambda: setattr(app, "bells", app.bells + 1)
    async with app.run_test(size=size) as pilot:

        async def see(text):
            for _ in range(1300):
                if text in screen(app):
                    return
                await asyncio.sleep(0.03)
            pytest.fail(f"{text!r} never appeared in\n{screen(app)}")

        async def click(text, line, button=1):
            lines = screen(app).splitlines()
            y = next(y for y, each in enumerate(lines) if line in each)
            await pilot.click(offset=(lines[y].index(text) + 1, y), button=button)

        async def pick(label):
            await see(label)
            menu = app.screen.query_one("OptionList")
            menu.highlighted = next(i for i, option in enumerate(menu.options) if label in option.prompt)
            await pilot.press("enter")

        pilot.see, pilot.click_on, pilot.pick = see, click, pick
        yield pilot
    assert app.failure is None
