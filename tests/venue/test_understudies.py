"""An unattended venue keeps a spare process for each command, and restarts parts from those."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from greenway.running.priority import set_niceness
from greenway.running.supervisor import Supervisor
from greenway.venue.data_folder import DataFolder
from greenway.venue.reading import read_venue
from tests.network_layer.loopback import eventually
from tests.venue.running import PATIENCE_S, children_of, is_running

VENUE = """
hub.port = 0
osc.port = 0
life.figures = 10
audio.output = "file"
walls = [{ size = "320x180", max_fps = 2 }]
tablets = [{ name = "Ada" }]
"""


def nicenesses(pid):
    threads = Path(f"/proc/{pid}/task").iterdir()
    return {os.getpriority(os.PRIO_PROCESS, int(each.name)) for each in threads}


def test_a_niceness_reaches_every_thread_and_can_spare_those_that_chose_their_own():
    program = "import sys, threading; threading.Thread(target=input).start(); print(flush=True)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as child:
        child.stdout.readline()
        (usual,) = nicenesses(child.pid)
        if usual > 15:
            child.kill()
            pytest.skip("the tests run too nicely to be made nicer")
        assert set_niceness(child.pid, usual + 1) and nicenesses(child.pid) == {usual + 1}
        os.setpriority(os.PRIO_PROCESS, child.pid, usual + 2)
        assert set_niceness(child.pid, usual + 3, only_from=usual + 1)
        assert nicenesses(child.pid) == {usual + 2, usual + 3}
        child.kill()
    assert not set_niceness(child.pid, usual)


@pytest.mark.long
@pytest.mark.timeout(900)
def test_every_part_comes_back_as_a_process_that_was_waiting_and_none_is_left_behind(tmp_path):
    (tmp_path / "venue.toml").write_text(VENUE)
    settings, others = read_venue(tmp_path / "venue.toml"), set(children_of(os.getpid()))
    DataFolder(settings).create()
    with Supervisor(settings, headless=True, unattended=True) as venue:

        def until(condition):
            return eventually(lambda: venue.poll() or condition(), 2 * PATIENCE_S)

        def spares():
            return set(children_of(os.getpid())) - others - {part.pid for part in venue.health()}

        def health(name):
            return next(part for part in venue.health() if part.name == name)

        venue.start()
        commands = {part.command for part in venue.health()}
        assert commands == {"hub", "director", "wall", "handheld", "bike", "audio"}
        until(lambda: len(spares()) == len(commands))
        waiting = spares()
        for part in venue.health():
            os.kill(part.pid, signal.SIGKILL)
            until(lambda name=part.name: health(name).restarts and health(name).state == "running")
            assert health(part.name).pid in waiting and health(part.name).restarts == 1
        favoured = [part.pid for part in venue.health() if part.command != "audio"]
        until(lambda: all(min(nicenesses(pid)) >= 0 for pid in favoured))
        started = set(children_of(os.getpid())) - others
    assert not any(map(is_running, started))
