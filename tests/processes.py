"""Programs that a test runs beside itself."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def x_server(size="1280x720"):
    """Gives the name of a display of the test's own."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Xvfb and xdotool are not installed")
    screen = ("-noreset", "-screen", "0", f"{size}x24")
    with running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", *screen) as server:
        yield f":{server.stdout.readline().strip()}"
