"""Measures how soon a phone on slow Wi-Fi has a start screen that it can use. It needs Chromium."""

import shutil
import time
from collections.abc import AsyncIterator
from typing import NamedTuple

from playwright.async_api import BrowserContext, async_playwright

from .rig import GAME, Row, started

SLOW_WIFI = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}


class Visit(NamedTuple):
    seconds: float
    requests: int
    kilobytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.requests} requests, {self.kilobytes:.1f} KB"


async def visit(device: BrowserContext, port: int) -> Visit:
    tab = await device.new_page()
    sizes = []
    network = await device.new_cdp_session(tab)
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    await network.send("Network.enable")
    await network.send("Network.emulateNetworkConditions", SLOW_WIFI)
    begun = time.perf_counter()
    await tab.goto(f"http://127.0.0.1:{port}/", wait_until="commit")
    await tab.wait_for_function("() => document.querySelector('#solo')")
    seconds = time.perf_counter() - begun
    await tab.wait_for_load_state("networkidle")
    await tab.close()
    return Visit(seconds, len(sizes), sum(sizes) / 1000)


async def two_visits() -> tuple[Visit, Visit]:
    with started(GAME) as server:
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
            runs = []
            for _ in range(5):
                device = await browser.new_context(viewport={"width": 360, "height": 640})
                runs.append((await visit(device, server.port), await visit(device, server.port)))
            await browser.close()
    return sorted(runs)[len(runs) // 2]


async def page() -> AsyncIterator[Row]:
    first, second = await two_visits()
    yield "A first visit", str(first), "under 1 s; 6 requests; 70 KB"
    yield "A second visit", str(second), "at most 5 KB"
