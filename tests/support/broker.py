"""A real Mosquitto on loopback, and a subscriber."""

import json
import math
import socket
import threading
import time
from contextlib import suppress

from .processes import ROOT, Process, eventually, free_port, program


class Broker(Process):
    """Runs the configuration that Compose uses, on another port and with any further lines."""

    def __init__(self, folder, *lines):
        self.port = free_port()
        self.url = f"mqtt://127.0.0.1:{self.port}"
        shipped = (ROOT / "deploy/mosquitto.conf").read_text()
        assert "listener 1883\n" in shipped
        if lines:
            shipped = shipped.replace("allow_anonymous true", "\n".join(lines))
        self._config = folder / "mosquitto.conf"
        self._config.write_text(shipped.replace("listener 1883", f"listener {self.port} 127.0.0.1"))
        self.start()

    def start(self):
        super().__init__(program("mosquitto"), "-c", self._config)
        self.expect("running")


class Subscriber(Process):
    def __init__(self, broker, *flags):
        address = "-h", "127.0.0.1", "-p", broker.port
        debug = program("stdbuf"), "-oL", program("mosquitto_sub"), "-d"
        super().__init__(*debug, *address, "-v", "-q", "1", "-t", "mastermind/v1/#", *flags)
        self.expect("SUBACK")

    def messages(self, kind):
        lines = [
            line.split(" ", 1)
            for line in self.output.splitlines()
            if line.startswith(f"mastermind/v1/{kind}/")
        ]
        return [json.loads(payload) for _, payload in lines]

    def await_message(self, kind, condition):
        return eventually(lambda: next(filter(condition, self.messages(kind)), None), lambda: self.output)


class SlowLine:
    """A way to the broker that takes only so many bytes a second."""

    def __init__(self, broker, speed):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self.url = f"mqtt://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, args=(broker.port, speed), daemon=True).start()

    def _accept(self, port, speed):
        with suppress(OSError):
            while True:
                near, far = self._listener.accept()[0], socket.create_connection(("127.0.0.1", port))
                self._sockets += near, far
                for way in (near, far, speed), (far, near, math.inf):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink, speed):
        with suppress(OSError):
            while data := source.recv(200):
                time.sleep(len(data) / speed)
                sink.sendall(data)

    def close(self):
        for each in self._sockets:
            with each, suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
