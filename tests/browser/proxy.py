"""A relay on the loopback, between the browser and a test's own server, that can lose data."""

import contextlib
import socket
import struct
import threading


class Proxy:
    """`losing` is "requests" or "answers" to swallow those; `is_down` turns connections away."""

    def __init__(self, server_port):
        self.losing, self.is_down = None, False
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._open = []
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def reset(self):
        """Break every connection, as a sleeping laptop or a restarted gateway does."""
        connections, self._open = self._open, []
        for connection in connections:
            with contextlib.suppress(OSError):
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                connection.shutdown(socket.SHUT_RDWR)
            connection.close()
        self.losing = None

    def close(self):
        self._listener.close()
        self.reset()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                if self.is_down:
                    browser.close()
                    continue
                server = socket.create_connection(("127.0.0.1", self._server_port))
                self._open += [browser, server]
                for ends in ((browser, server, "requests"), (server, browser, "answers")):
                    threading.Thread(target=self._relay, args=ends, daemon=True).start()

    def _relay(self, source, target, direction):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if self.losing != direction:
                    target.sendall(data)
            target.shutdown(socket.SHUT_WR)
