"""Stands in for systemctl, with one real service: `systemctl.py FOLDER VERB ...`."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

folder, verb = Path(sys.argv[1]), sys.argv[2]
pid_file, status_file, notify = (folder / name for name in ("pid", "status", "notify"))


def manage():
    notify.unlink(missing_ok=True)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as ear:
        ear.bind(str(notify))
        ear.settimeout(0.2)
        command = [folder / "opt/current/.venv/bin/greenway", "run", "--unattended", "venue.toml"]
        environment = os.environ | {"NOTIFY_SOCKET": str(notify)}
        venue = subprocess.Popen(command, cwd=folder / "home", env=environment)
        pid_file.write_text(str(venue.pid))
        while venue.poll() is None:
            with suppress(TimeoutError):
                for line in ear.recv(4096).decode().splitlines():
                    if line.startswith("STATUS="):
                        status_file.write_text(line.removeprefix("STATUS="))
    status_file.unlink(missing_ok=True)
    pid_file.unlink()


if verb == "manage":
    manage()
elif verb == "start" and not pid_file.exists():
    with (folder / "journal").open("a") as journal:
        manager = [sys.executable, __file__, folder, "manage"]
        subprocess.Popen(manager, stdout=journal, stderr=journal, start_new_session=True)
elif verb == "stop" and pid_file.exists():
    os.kill(int(pid_file.read_text()), signal.SIGTERM)
    while pid_file.exists():
        time.sleep(0.05)
elif verb == "show":
    status = status_file.read_text() if status_file.exists() else None
    is_active = status is not None and sys.argv[-1] == "greenway.service"
    print(status if "StatusText" in sys.argv else "active" if is_active else "inactive")
