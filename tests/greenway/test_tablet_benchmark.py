import pytest

from greenway.bench import tablet

pytestmark = pytest.mark.long


def test_a_reach_stays_within_its_bytes_and_the_figures_agree():
    figures = tablet.measure(quick=True)

    assert figures["joints"] > 140
    # Thirty times a second: six bytes for each of a shoulder and an elbow, and a 16-byte tag.
    assert 30 * 28 < figures["drag_bytes_per_s"] < 3000
    assert figures["drag_ip_bytes_per_s"] > figures["drag_bytes_per_s"] + 30 * 28
    assert 0 < figures["frame_ms"] <= figures["frame_ms_p95"]
    assert figures["ik_error_mm"] < 1
