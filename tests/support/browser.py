"""Debian's Chromium, kept off the network, and what the page's tests do with a tab."""

import base64
import secrets

from playwright.sync_api import expect

from .processes import PATIENCE, ROOT, program, unavailable

# This name leads to loopback but, unlike 127.0.0.1, is no secure context: just like a LAN address.
HOST = "lan.test"

SCAN = """async png => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), c => c.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return jsQR(canvas.getImageData(0, 0, image.width, image.height).data, image.width, image.height)?.data;
}"""

KEEP_SEAT = """request => {
    const seat = JSON.stringify({request, seen: Date.now()});
    sessionStorage.setItem("seat", seat);
    localStorage.setItem(`seat:${request.token}`, seat);
}"""

expect.set_options(timeout=PATIENCE * 1000)


def launch(playwright):
    flags = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--disable-quic",
    ]
    return playwright.chromium.launch(executable_path=program("chromium"), args=flags)


def inject(page, script):
    """Runs a file from node_modules in the page, whose policy would refuse it as a script."""
    path = ROOT / "node_modules" / script
    if not path.exists():
        unavailable(f"{script} is not installed; run npm ci")
    page.evaluate(f"() => {{ {path.read_text(encoding='utf-8')}\n }}")


def scan(page):
    """What a camera would read from the page's QR code."""
    picture = base64.b64encode(page.locator(".qr").screenshot()).decode()
    inject(page, "jsqr/dist/jsQR.js")
    return page.evaluate(SCAN, picture)


def says(page, text, where="#heading"):
    expect(page.locator(where)).to_contain_text(text)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, *names):
    """By keyboard, since the page takes two quick clicks on one spot for a double tap."""
    for name in names:
        expect(button(page, name)).to_be_enabled()
        button(page, name).press("Enter")


def enter(page, code):
    page.keyboard.type(f"{code}\n")


def draft(page):
    return "".join(peg or "_" for peg in page.locator(".now .slot").all_text_contents())


def sit(page, **play):
    """Sends `play` from a seat that its tab holds, as after a reload, which skips the start screen."""
    request = {"type": "play", "name": "Bob", "role": "breaker", "token": secrets.token_hex(16)} | play
    page.evaluate(KEEP_SEAT, {field: value for field, value in request.items() if value is not None})
    page.reload()
    return request


def confirm(page):
    """Says yes to the question that is open."""
    page.locator("#yes").press("Enter")
