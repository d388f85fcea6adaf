"""The built wheel on a Windows build of Python, under Wine."""

import os
import subprocess

from .processes import BIN, ROOT, program

PYTHON = "3.12"


class Wine:
    def __init__(self, folder):
        self._wine, self._wineserver = program("wine"), program("wineserver")
        self._micromamba = program("micromamba")
        self._folder, self.python = folder, folder / "python"
        self.env = {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",  # NumPy needs Microsoft's own C library
            "WINEPATH": f"Z:{self.python};Z:{self.python}/Library/bin",
        }

    def install(self):
        conda = "-y", "-q", "--platform", "win-64", "-c", "conda-forge", f"python={PYTHON}"
        self._do(self._micromamba, "create", "-p", self.python, *conda)
        (self.python / "DLLs/_wmi.pyd").unlink()  # it crashes Wine 8, and Python does without
        self._do(BIN / "uv", "build", "--wheel", "-o", self._folder, ROOT)
        windows = "--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON
        target = "--python", BIN / "python", "--target", self.python / "Lib/site-packages"
        self._do(BIN / "uv", "pip", "install", "--no-build", *windows, *target, *self._folder.glob("*.whl"))
        (self._folder / "prefix").mkdir()

    def start(self):
        """Started here and kept up, Wine's own processes hold no test's pipes open."""
        self._do(self._wineserver, "--persistent")
        self._do(self._wine, "wineboot", "-i")
        self._do(self._wine, "winecfg", "-v", "win10")

    def command(self, module):
        return self._wine, self.python / "python.exe", "-m", module

    def close(self):
        """Ends the processes of this prefix alone."""
        for order in "--kill", "--wait":
            subprocess.run([self._wineserver, order], env=os.environ | self.env)

    def _do(self, *command):
        log = self._folder / "log"
        with log.open("w") as out:
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, stdout=out, stderr=out, env=os.environ | self.env
            )
        assert done.returncode == 0, log.read_text()
