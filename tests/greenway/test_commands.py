import json
import subprocess

import pytest
from PIL import Image, ImageStat

from greenway.cli import COMMANDS
from greenway.running.desktop import side_by_side
from tests.venue.running import GREENWAY


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_explains_itself(command, capsys, name):
    with pytest.raises(SystemExit) as ending:
        command(*name.split(), "--help")
    assert ending.value.code == 0
    assert capsys.readouterr().out.startswith(f"usage: greenway {name}")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rnu", 'Did you mean "run"?'),
        ("run --seconds soon", '"soon" is not a number'),
        ("run nowhere.toml", "nowhere.toml: no such file"),
        ("shot --at centrl-plaza --out x.png", 'Did you mean "central-plaza"?'),
        ("shot --out x.png --size 9x99999", "is not a size"),
        ("shot --out nowhere/x.png", "there is no folder nowhere"),
        ("bike speed --watts nan", '"nan" is not a number'),
        ("bike decode --protocol kettler 1,2,3", "field"),
        ("shell --hub 127.0.0.1:99999 --token t", "must be HOST or HOST:PORT"),
        ("bench nothing", "invalid choice"),
    ],
)
def test_bad_input_exits_2_with_one_message(command, arguments, message):
    status, output, errors = command(*arguments.split())
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert message in errors


def test_a_stray_director_cannot_clear_another_machines_cast():
    flags = ["director", "--hub", "127.0.0.1", "--token", "t"]
    done = subprocess.run([*GREENWAY, *flags], capture_output=True, text=True)
    assert done.returncode == 2
    assert "needs that venue's file" in done.stderr


def test_bike_decode_reads_a_kettlers_status_line(command):
    line = "101\t047\t074\t002\t025\t0312\t01:12\t025"
    reading = json.loads(command("bike", "decode", "--protocol", "kettler", line, "--json")[1])
    expected = {"heart_rate_bpm": 101, "cadence_rpm": 47, "speed_kmh": 7.4, "distance_m": 200}
    assert reading.items() >= (expected | {"power_w": 25}).items()


def test_bike_speed_inverts_martins_terms(command):
    # The worked example's air term without its wind, then its rolling, bearing and climbing terms.
    watts = (158.8 * (8.362 / 10.908) ** 2 + 23.6 + 1.4 + 22.1) / 0.976
    flags = f"--watts {watts} --grade 0.3 --mass 90 --cda 0.2565 --crr 0.0032 --json"
    speed = json.loads(command("bike", "speed", *flags.split())[1])
    assert speed == {"speed_m_s": pytest.approx(8.362, abs=0.01)}


def test_shot_writes_a_picture_of_the_size_asked_for(tmp_path):
    out, venue = tmp_path / "plaza.png", tmp_path / "venue.toml"
    venue.write_text("life.enabled = false")  # The long tests take pictures with it.
    flags = ["--at", "central-plaza", "--size", "320x200", "--out", out, "--venue", venue]
    subprocess.run([*GREENWAY, "shot", *flags], check=True)
    with Image.open(out) as picture:
        assert picture.size == (320, 200)
        assert min(ImageStat.Stat(picture.convert("RGB")).stddev) > 20


def test_windows_shrink_to_share_a_laptops_screen_unless_their_size_was_chosen():
    sizes = [(1280, 720), (600, 800)]
    wall, tablet = side_by_side(sizes, (1366, 768), may_shrink=True)
    assert 0 < wall[0] < wall[0] + wall[2] < tablet[0] < tablet[0] + tablet[2] < 1366
    assert side_by_side(sizes, (1366, 768), may_shrink=False) is None


@pytest.mark.long
@pytest.mark.timeout(600)
def test_the_latency_benchmark_reports_its_figures(command):
    status, output, _ = command("bench", "latency", "--quick", "--json")
    figures = json.loads(output)
    assert status == 0
    assert figures["touch_to_frame_ms_p95"] >= figures["touch_to_frame_ms_p50"] > 0
    assert figures["frame_ms"] > 0
