"""A command in a pseudo-terminal, and what a person would see on its screen."""

import os
import re

import pexpect
import pyte

from .processes import command, eventually

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
PAGE_UP, PAGE_DOWN, DELETE = "\x1b[5~", "\x1b[6~", "\x1b[3~"
ENTER, TAB, BACKSPACE, CTRL_C, CTRL_D, CTRL_R = "\r", "\t", "\x7f", "\x03", "\x04", "\x12"
CTRL_O = "\x0f"
HOME, END, F1 = "\x1b[H", "\x1b[F", "\x1bOP"
ESCAPE = "\x1b[27u"  # a bare escape would join the next key of a burst


class Terminal:
    def __init__(self, *args, env=None, size=(24, 80)):
        name, *rest = command(*args)
        self.raw = ""
        self._lines = {}
        self._screen = pyte.Screen(size[1], size[0])
        self._stream = pyte.Stream(self._screen)
        env = os.environ | {"TERM": "xterm-256color"} | (env or {})
        self.child = pexpect.spawn(name, rest, env=env, dimensions=size, encoding="utf-8")
        self.child.delaybeforesend = None

    @property
    def text(self):
        try:
            while True:
                data = self.child.read_nonblocking(65536, 0)
                self.raw += data
                self._stream.feed(re.sub(r"\x1b\[[<>=]\d*u", "", data))  # keyboard modes, which pyte misreads
        except (pexpect.TIMEOUT, pexpect.EOF):
            return self._display()

    def _display(self):
        """Only the lines that changed are read again, since pyte's own `display` is too slow to poll."""
        screen = self._screen
        for y in screen.dirty:
            self._lines[y] = "".join(screen.buffer[y][x].data for x in range(screen.columns)).rstrip()
        screen.dirty.clear()
        return "\n".join(self._lines[y] for y in range(screen.lines))

    def expect(self, pattern):
        return eventually(lambda: re.search(pattern, self.text), lambda: self.text)

    def type(self, keys):
        self.child.send(keys)
        return self

    def gone(self, pattern):
        eventually(lambda: not re.search(pattern, self.text), lambda: self.text)
        return self

    def paste(self, text):
        return self.type(f"\x1b[200~{text}\x1b[201~")

    def resize(self, rows, columns):
        self._screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)
        return self

    def finish(self):
        eventually(lambda: self.text is not None and not self.child.isalive(), lambda: self.text)
        assert "Traceback" not in self.text + self.raw, re.sub(r"\x1b\[[\d;]*m", "", self.raw)[-4000:]
        return self.child.exitstatus

    def close(self):
        self.child.close(force=True)
