"""Programs that a test runs beside itself."""

import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.checkout import PROJECT


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def fuzz(module, *arguments, seconds, findings):
    """Fails if Atheris finds anything, which it writes into `findings`."""
    pytest.importorskip("atheris")
    options = [f"-max_total_time={seconds}", "-seed=1", f"-artifact_prefix={findings}/"]
    # As a direct child it would inherit pytest's peak of memory, and libFuzzer would stop at that.
    command = ["timeout", str(seconds + 120), sys.executable, "-m", module, *arguments, *options]
    run = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-3000:] + run.stderr[-3000:]


@contextmanager
def x_server(size="1280x720"):
    """Gives the name of a display of the test's own."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Xvfb and xdotool are not installed")
    screen = ("-noreset", "-screen", "0", f"{size}x24")
    with running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", *screen) as server:
        yield f":{server.stdout.readline().strip()}"
