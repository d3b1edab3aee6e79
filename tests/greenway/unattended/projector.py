"""A PJLink projector on loopback. Its random number and password are the standard's example."""

import socketserver
import threading

PASSWORD = "JBMIAProjectorLink"
PROOF = "5d8409bc1c3fa39749434aa3a5c38682"


class MockProjector(socketserver.TCPServer):
    """It warms up and cools down until a test sets `power`."""

    allow_reuse_address = True

    def __init__(self, *, locked=True, port=0):
        super().__init__(("127.0.0.1", port), _Session)
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.greeting = "PJLINK 1 498e4a67" if locked else "PJLINK 0"
        self.power, self.input, self.orders = "0", "11", []
        self.answers = {"ERST": "000000", "LAMP": "8262 1 13451 1"}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def answer(self, command, parameter):
        if parameter == "?":
            return ({"POWR": self.power, "INPT": self.input} | self.answers).get(command, "ERR1")
        self.orders.append(f"{command} {parameter}")
        if self.power in "23" or (command, self.power) == ("INPT", "0"):
            return "ERR3"
        if command == "POWR":
            self.power = "3" if parameter == "1" else "2"
        elif parameter in ("11", "31"):
            self.input = parameter
        else:
            return "ERR2"
        return "OK"


class _Session(socketserver.BaseRequestHandler):
    def handle(self):
        link, greeting = self.request, self.server.greeting
        link.sendall(f"{greeting}\r".encode())
        prefix = f"{PROOF}%1" if greeting.startswith("PJLINK 1") else "%1"
        while line := link.recv(200).decode():
            if not (line.startswith(prefix) and line.endswith("\r")):
                link.sendall(b"PJLINK ERRA\r")
                return
            command, parameter = line.removeprefix(prefix).split()
            link.sendall(f"%1{command}={self.server.answer(command, parameter)}\r".encode())
            prefix = "%1"
