import os
import re
import shutil
import subprocess

import pytest

from greenway.venue.reading import read_venue
from tests.checkout import PROJECT

UNITS = sorted((PROJECT / "install/systemd").glob("*.service"))
needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")


@needs_systemd
def test_systemd_accepts_the_units(tmp_path):
    def complaints(*units):
        command = ["systemd-analyze", "verify", "--recursive-errors=no", *units]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, [line for line in done.stderr.splitlines() if "greenway" in line]

    assert len(UNITS) == 4 and complaints(*UNITS) == (0, [])
    (broken := tmp_path / "greenway.service").write_text(UNITS[-1].read_text() + "Tpye=x\n")
    assert complaints(broken)[1]


@needs_systemd
def test_the_script_installs_and_enables_them_and_keeps_an_edited_venue(tmp_path):
    source, root = tmp_path / "source", tmp_path / "root"
    for part in ("install/systemd", "install/udev", "greenway/venue"):
        shutil.copytree(PROJECT / part, source / part)
    shutil.copy(PROJECT / "install/service", source / "install")
    (setup := source / "install/setup").write_text("#!/bin/sh\n")
    setup.chmod(0o755)
    (source / "oslo.invitation").touch()

    def install(*options):
        subprocess.run([source / "install/service", "--root", root, *options], check=True)
        return {unit.name for unit in root.glob("etc/systemd/system/multi-user.target.wants/*")}

    assert install("--with", "bluetooth,video") == {"greenway.service", "greenway-recover.service"}
    assert (root / "etc/udev/rules.d/70-greenway.rules").is_file()
    assert not list(root.rglob("*.invitation"))
    ask = f"systemctl() {{ true; }}; DISPLAY=mine:1; . {root}/var/lib/greenway/.profile; env"
    seen = subprocess.check_output(["bash", "-c", ask], text=True).splitlines()
    assert {"DISPLAY=:0", f"XDG_RUNTIME_DIR=/run/user/{os.getuid()}"} <= set(seen)
    for unit in UNITS:
        for path in re.findall(r"/(opt/greenway/current/install\S+)", unit.read_text()):
            assert (root / path).is_file()
    venue = read_venue(file := root / "var/lib/greenway/venue.toml")
    assert venue.walls[0].fullscreen and not venue.tablets

    file.write_text("# mine")
    assert "greenway-relay.service" in install() | install("--relay")
    assert file.read_text() == "# mine"
    with pytest.raises(subprocess.CalledProcessError):
        install("--with", "bluetooth,infrared")
    assert (root / "opt/greenway/extras").read_text() == "bluetooth,video\n"
