import json
import math
import subprocess

import av
import numpy as np
import pytest

from greenway.figures import packed_figure
from greenway.parks import venue_park
from greenway.recording.reading import Recording
from greenway.venue.settings import Venue
from network_layer import CHARACTER, RIDER, Motion
from network_layer.client import voices
from tests.greenway.recording.studio import Studio, Viewer
from tests.venue.running import GREENWAY, without_display

pytestmark = [pytest.mark.long, pytest.mark.timeout(900)]
FPS, RATE_HZ = 30, 48_000


def greenway(tmp_path, *words):
    command = [*GREENWAY, *map(str, words), "--json"]
    run = subprocess.run(command, capture_output=True, env=without_display(tmp_path), cwd=tmp_path)
    assert run.returncode == 0, run.stderr.decode()
    assert b"Traceback" not in run.stderr, run.stderr.decode()
    return json.loads(run.stdout)


def decoded(path):
    """Each picture's time and pixels, and the sound's level for each millisecond from zero."""
    with av.open(str(path)) as file:
        frames = [(each.time, each.to_ndarray(format="gray")) for each in file.decode(video=0)]
    with av.open(str(path)) as file:
        pieces = list(file.decode(audio=0))
    assert (pieces[0].time, pieces[0].sample_rate) == (0, RATE_HZ)
    sound = np.concatenate([each.to_ndarray() for each in pieces], axis=1)
    whole_ms = sound.shape[1] // 48
    return frames, abs(sound[:, : 48 * whole_ms]).max(axis=0).reshape(whole_ms, 48).max(axis=1)


def test_a_bell_is_heard_when_what_happened_with_it_is_seen(tmp_path):
    """At each ring a giant jumps into the picture or out of it. Then the giant speaks."""
    studio, start = Studio(tmp_path), venue_park(Venue()).start
    staff, (bike, rider, root) = studio.staff, studio.rider("Red", "Ada", power_w=100.0)
    root.move(Motion(start.position, start.heading_rad))
    (x, y, z), turn = start.position, start.heading_rad
    ahead = Motion((x + 2 * math.sin(turn), y, z + 2 * math.cos(turn)), turn + math.pi)
    away = Motion((x + 300, y, z))
    looks = {"figure": studio.result(staff.upload(packed_figure("guide"))), "scale": 4.0}
    staff.create(CHARACTER, "Giant", away, looks, object_id="giant")
    studio.begin()
    rung_s = []
    for wait_s, place in ((1.5, ahead), (2.1, away), (2.2, ahead)):
        studio.run(wait_s)
        bike.change(rider, {"bell_at_s": bike.park_time()})
        staff.change("giant", motion=place)
        rung_s.append(studio.recorder.at_s - 1)
    studio.run(2)
    voices.say(staff, staff.get("giant"), "Welcome to the park")
    studio.run(1.2)
    studio.end()
    (tmp_path / "quiet.toml").write_text("audio.soundscape = false\n")

    options = [
        "--from",
        "1",
        "--follow",
        "Ada",
        "--size",
        "320x180",
        "--quality",
        "least",
        "--venue",
        "quiet.toml",
    ]
    facts = greenway(tmp_path, "video", studio.path, "--out", "bell.mp4", *options)

    frames, levels = decoded(tmp_path / "bell.mp4")
    assert (facts["frames"], len(frames), frames[0][1].shape) == (240, 240, (180, 320))
    assert len(levels) == pytest.approx(8000, abs=25)
    pixels = np.array([picture for _, picture in frames], float)
    jumps = abs(np.diff(pixels, axis=0)).mean(axis=(1, 2))
    seen_s = sorted(frames[number + 1][0] for number in jumps.argsort()[-3:])
    for at_s, shown_s in zip(rung_s, seen_s, strict=True):
        around = levels[round(1000 * at_s) - 300 :][:600]
        heard_s = at_s - 0.3 + np.argmax(around > around.max() / 4) / 1000
        print(f"seen after {shown_s - at_s:.3f} s, heard after {heard_s - at_s:.3f} s")
        assert 0 <= shown_s - at_s <= 1 / FPS + 0.01
        # ITU-R BT.1359: nobody notices sound that is up to 45 ms early or 125 ms late.
        assert -0.045 < heard_s - shown_s < 0.125
    assert levels[7000:].max() > 10 * levels[6600:6800].max()


def test_a_simulated_ride_is_the_same_from_the_same_seed_and_leaves_the_data_alone(tmp_path):
    (tmp_path / "few.toml").write_text("life.figures = 20\n")

    def ride(name, seed):
        greenway(tmp_path, "record", name, "--ride", 12, "--seed", seed, "--venue", "few.toml")
        with Recording(tmp_path / name) as recording:
            station = Viewer(recording).until(12)
        assert station.objects(RIDER)[0].properties["ridden_m"] > 30
        people = station.objects(RIDER) + station.objects(CHARACTER)
        return sorted((each.name, station.placement(each.id).position) for each in people)

    assert ride("a.gwrec", 1) == ride("b.gwrec", 1) != ride("c.gwrec", 2)
    options = [
        "--size",
        "320x180",
        "--fps",
        "4",
        "--quality",
        "least",
        "--venue",
        "few.toml",
        "--follow",
        "tour",
    ]
    assert greenway(tmp_path, "video", "--ride", 3, "--out", "r.mp4", *options)["frames"] == 12
    frames, levels = decoded(tmp_path / "r.mp4")
    assert min(picture.std() for _, picture in frames) > 10
    assert levels.max() > 0.002
    assert len(list(tmp_path.iterdir())) == 5
