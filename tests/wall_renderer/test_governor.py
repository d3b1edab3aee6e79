"""The governor, on simulated machines."""

import math
import random
from itertools import pairwise

import pytest

from wall_renderer.governor import Governor

STEADY = [1.35**level for level in range(7)]


def levels_on(cost_s, seconds, first=6, fps=60.0, refresh_s=1 / 60):
    """`cost_s(level, now_s)` is a frame's work, which then waits for the display."""
    governor, now_s, history = Governor(7, first, fps), 0.0, []
    while now_s < seconds:
        work_s = cost_s(governor.level, now_s)
        now_s += (elapsed_s := math.ceil(work_s / refresh_s) * refresh_s)
        history.append((now_s, governor.after_frame(work_s, elapsed_s)))
    return history


def changes(history, after_s=0.0):
    return [now_s for (_, a), (now_s, b) in pairwise(history) if a != b and now_s > after_s]


@pytest.mark.parametrize("first", [0, 3, 6])
@pytest.mark.parametrize(("lightest_ms", "best"), [(1.0, 6), (5.0, 3), (9.5, 1), (80.0, 0)])
def test_a_machine_settles_at_the_finest_level_that_holds_the_rate(lightest_ms, best, first):
    noise = random.Random(1)
    history = levels_on(
        lambda level, _: lightest_ms / 1000 * STEADY[level] * noise.uniform(0.9, 1.1), 120, first
    )
    # One level above the best may be just within the budget, and is then kept if it came first.
    assert history[-1][1] in (best, best + 1)
    assert lightest_ms * STEADY[history[-1][1]] < 1.08 * 1000 / 60 or best == 0
    assert not changes(history, after_s=40)


def test_a_machine_that_is_far_too_slow_is_helped_within_seconds():
    history = levels_on(lambda level, _: 0.007 * STEADY[level], 8)
    assert history[-1][1] <= 3


def test_a_stall_now_and_then_changes_nothing():
    noise = random.Random(2)
    assert not changes(levels_on(lambda *_: 1.5 if noise.random() < 0.01 else 0.012, 300))


def test_waiting_for_a_slow_display_is_not_taken_for_work():
    assert not changes(levels_on(lambda *_: 0.004, 60, refresh_s=1 / 24))


def test_a_level_that_proves_too_dear_is_not_tried_again_and_again():
    history = levels_on(lambda level, _: 0.006 if level < 5 else 0.06, 3600, first=4)
    assert len(changes(history)) <= 4 and history[-1][1] == 4


def test_a_view_that_swings_between_light_and_heavy_does_not_make_it_swing():
    def cost_s(level, now_s):
        return 0.003 * STEADY[level] * (2.2 if now_s % 20 < 8 else 1.0)

    assert len(changes(levels_on(cost_s, 1800), after_s=600)) <= 4


def test_quality_comes_back_when_a_crowd_has_gone():
    history = levels_on(lambda level, now_s: 0.002 * STEADY[level] * (4 if now_s < 60 else 1), 140)
    assert min(level for _, level in history) == 2 and history[-1][1] == 6
