"""Checks of a whole screen: that anyone can use it, and that all of it fits."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import inject

AXE = """async () => (await axe.run()).violations.flatMap(
    ({id, nodes}) => nodes.map(({target, failureSummary}) => `${id} at ${target}: ${failureSummary}`))"""


def check(page, shown):
    expect(page.locator(shown).first).to_be_visible()
    if not page.evaluate("'axe' in window"):
        inject(page, "axe-core/axe.min.js")
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(AXE) == [], f"{shown}, {scheme}"
    too_wide = "[...document.querySelectorAll('.screen, dialog')].some(e => e.scrollWidth > e.clientWidth)"
    assert not page.evaluate(too_wide), shown


STAGE_FAULTS = Path(__file__).with_name("measure_stage.js").read_text(encoding="utf-8")


CUT_NAMES = """[...document.querySelectorAll(".name span")]
    .filter(name => name.scrollWidth > name.clientWidth).map(name => name.textContent)"""


def fits(page):
    for width, height in (1920, 1080), (1280, 720):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("width => innerWidth === width", arg=width)
        assert page.evaluate(STAGE_FAULTS) == [], width


UPRIGHT = [(320, 454), (320, 568), (360, 640), (360, 740), (390, 664), (500, 520), (768, 1024), (1080, 1920)]


SIZES = [size for upright in UPRIGHT for size in (upright, upright[::-1])]


TIGHT = [*SIZES[:8], (520, 500), (1280, 720)]


MEASURE = Path(__file__).with_name("measure.js").read_text(encoding="utf-8")


TO_PLAY = ["#heading", ".clock", ".now .peg", "#tray button", "#controls .actions button", ".bar button"]


def faults(page, needed, sizes=SIZES):
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("([w, h]) => innerWidth === w && innerHeight === h", arg=[width, height])
        found[width, height] = page.evaluate(MEASURE, needed)
    return {size: wrong for size, wrong in found.items() if wrong}
