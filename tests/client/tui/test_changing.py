from textual.app import App

from mastermind_client.tui.widgets.changing import Changing


def lay_out(screen):
    """Does at once what Textual's timer does after any widget has changed."""
    screen._clear_arrangement_cache()
    screen._refresh_layout()


async def test_a_layout_between_two_updates_cuts_nothing_off():
    app = App()
    async with app.run_test() as pilot:
        words = Changing("one")
        await app.mount(words)
        await pilot.pause()
        words.update("one\ntwo")
        lay_out(app.screen)
        words.update("one\ntwo\nthree")
        await pilot.pause()
        lay_out(app.screen)
        assert words.size.height == 3
