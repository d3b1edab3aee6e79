import json
import os
import resource
import signal
import struct
import zlib

import pytest

from greenway.cli import main
from greenway.errors import InputError
from greenway.recording.blocks import FullError, Kind, Writer
from greenway.recording.reading import Recording
from network_layer import Motion
from tests.greenway.recording.studio import Studio, Viewer


@pytest.fixture(scope="module")
def counted(tmp_path_factory):
    """Three seconds of a counter, and the file's size after each tenth of a second."""
    studio = Studio(tmp_path_factory.mktemp("counted"))
    studio.result(studio.staff.create("counter", "", Motion(), {"n": 0}, object_id="c"))
    studio.begin()
    sizes = [studio.path.stat().st_size]
    for n in range(1, 31):
        studio.staff.change("c", {"n": n})
        studio.run(0.1)
        sizes.append(studio.path.stat().st_size)
    studio.end()
    return studio.path.read_bytes(), sizes


def last_count(path):
    with Recording(path) as recording:
        return Viewer(recording).until(recording.lasts_s).get("c").properties["n"]


def test_a_file_that_is_cut_at_any_byte_opens_up_to_its_last_second(counted, tmp_path):
    (whole, sizes), path = counted, tmp_path / "cut.gwrec"
    path.write_bytes(whole)
    seen = {}
    for size in reversed(range(len(whole))):
        os.truncate(path, size)
        if size < sizes[0]:
            with pytest.raises(InputError, match="cut off before it held anything"):
                Recording(path)
            continue
        with Recording(path) as recording:
            assert not recording.is_whole
        if recording.lasts_s not in seen:
            seen[recording.lasts_s] = last_count(path)
        # The recorder had counted to this when the file grew past that size.
        reached = sum(each <= size for each in sizes)
        assert reached - 10 <= seen[recording.lasts_s] <= reached


def test_zeros_after_a_power_cut_are_no_damage(counted, tmp_path):
    (whole, sizes), path = counted, tmp_path / "cut.gwrec"
    path.write_bytes(whole[: sizes[20] + 30] + bytes(4096))
    assert 10 <= last_count(path) <= 20


def test_any_changed_byte_before_the_last_block_is_found(counted, tmp_path):
    (whole, _), path = counted, tmp_path / "bad.gwrec"
    for at in range(0, len(whole) - 40, 3):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1 :])
        with pytest.raises(InputError, match=r"damaged|not a recording|format version"):
            Recording(path)


def test_what_comes_before_damage_can_be_played_as_the_error_says(counted, tmp_path):
    (whole, sizes), path = counted, tmp_path / "bad.gwrec"
    path.write_bytes(whole[: sizes[16] + 25] + b"!!!!" + whole[sizes[16] + 29 :])
    with pytest.raises(InputError, match="`--to 1` plays what comes before"):
        Recording(path)
    with Recording(path, to_s=1) as recording:
        assert Viewer(recording).until(1.0).get("c").properties["n"] == 10


@pytest.mark.parametrize("value", [None, 7, [[[0.1, b"\xc1"]]], [[[0.1, b"\x92\x40\xa1x"]]]])
def test_a_sound_block_of_nonsense_is_a_clear_error(counted, tmp_path, capsys, value):
    (whole, sizes), path = counted, tmp_path / "odd.gwrec"
    writer = Writer(tmp_path / "block", spare_bytes=0)
    writer.add(Kind.NEWS, 1.0, value)
    writer.close()
    path.write_bytes(whole[: sizes[0]] + writer.path.read_bytes()[8:])
    assert main(["replay", "info", str(path)]) == 2
    assert "odd.gwrec is damaged" in capsys.readouterr().err


def test_the_file_is_as_the_manual_says(counted):
    whole, at, kinds = counted[0], 8, []
    assert whole[:8] == b"GWREC\r\n\x01"
    while at < len(whole):
        kind, _, length, body_crc, head_crc = struct.unpack_from(">BdIII", whole, at)
        body = whole[at + 21 : at + 21 + length]
        assert (zlib.crc32(body), zlib.crc32(whole[at : at + 17])) == (body_crc, head_crc)
        kinds, at = [*kinds, kind], at + 21 + length
    assert (kinds[0], set(kinds[1:-1]), kinds[-1]) == (1, {2, 3}, 6)


def test_a_full_disk_loses_nothing_earlier(tmp_path):
    studio = Studio(tmp_path)
    studio.result(studio.staff.create("counter", "", Motion(), {"n": 0}, object_id="c"))
    studio.begin()
    studio.staff.change("c", {"n": 1})
    studio.run(1.0)
    size, limits = studio.path.stat().st_size, resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size + 10, limits[1]))
    try:
        with pytest.raises(FullError, match="cannot be written: File too large"):
            studio.run(1.0)
        studio.recorder.close()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    studio.writer.close()
    assert (studio.path.stat().st_size, last_count(studio.path)) == (size, 1)


@pytest.mark.parametrize(
    ("limits", "reason"), [({"most_bytes": 900}, "its limit"), ({"spare_bytes": 2**60}, "nearly")]
)
def test_it_stops_at_its_limit_and_before_the_disk_is_full(tmp_path, limits, reason):
    studio = Studio(tmp_path)
    with pytest.raises(FullError, match=reason):
        studio.begin(**limits)
        studio.run(30)
    studio.writer.close()
    assert sum(each.stat().st_size for each in tmp_path.iterdir()) <= 900


def test_info_says_what_it_holds(counted, tmp_path, capsys):
    (path := tmp_path / "a.gwrec").write_bytes(counted[0])
    assert main(["replay", "info", str(path), "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert facts["objects"] == {"counter": 1}
    assert (facts["seconds"], facts["cut_off"], facts["voices"]) == (3.0, False, False)


@pytest.mark.parametrize(
    ("command", "problem"),
    [
        ("replay info picture.png", "picture.png is not a recording"),
        ("replay info later.gwrec", "format version 2: upgrade"),
        ("replay info missing.gwrec", "No such file"),
        ("replay info .", "is not a file"),
        ("replay a.gwrec --from 0:04", "lasts 3.0 s"),
        ("replay a.gwrec --from 2 --to 1", "not before --to"),
        ("replay a.gwrec --from 1:75", "not a time such as"),
        ("replay a.gwrec --follow Toor", 'Did you mean "tour"'),
        ("replay a.gwrec --speed 0", "from 0.1 to 16"),
        ("video a.gwrec --out a.avi", "must end in .mp4"),
        ("video a.gwrec --out a.mp4 --size 641x360", "must be even"),
        ("video a.gwrec --out a.mp4 --seed 3", "--seed goes with --ride"),
        ("video --out a.mp4", "one of the arguments"),
        ("record --ride 13:00:00", "to 12 hours"),
        ("record --ride 5 a.gwrec", "a.gwrec is there already"),
        ("record --ride 5 a.txt", "must end in .gwrec"),
    ],
)
def test_bad_input_gets_one_clear_error(counted, tmp_path, monkeypatch, capsys, command, problem):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.gwrec").write_bytes(counted[0])
    (tmp_path / "later.gwrec").write_bytes(b"GWREC\r\n\x02" + counted[0][8:])
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n")
    assert main(command.split()) == 2
    assert problem in capsys.readouterr().err
    assert (tmp_path / "a.gwrec").read_bytes() == counted[0]
    assert len(list(tmp_path.iterdir())) == 3


def test_without_pyav_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(os.sys.modules, "av", None)
    assert main(["video", "--ride", "300", "--out", "ride.mp4"]) == 2
    assert "greenway[video]" in capsys.readouterr().err
