"""Names in other scripts, as Kivy sets them. Kivy stays in a process of its own."""

import json
import subprocess
import sys

import numpy as np
import pytest

from handheld_app.translation.scripts import likely_fonts

SET = """
import json, sys
from handheld_app import launch
launch._open_window(launch.TabletSettings((64, 64), headless=True))
from kivy.uix.label import Label

def ink(text):
    label = Label(text=text, font_size=32)
    label.texture_update()
    alphas, width = label.texture.pixels[3::4], label.texture.width
    return [sum(alphas[column::width]) for column in range(width)]

print(json.dumps({text: ink(text) for text in json.loads(sys.argv[1])}))
"""
PAIRS = [
    ("山田", "東京"),
    ("민준", "서연"),
    ("สม", "ชย"),
    ("कम", "नल"),
    ("דן", "גל"),
    ("علي", "عمر"),
]


@pytest.fixture(scope="module")
def ink():
    """How much of it each column of a text has."""
    if not any("CJK" in path.name for path in likely_fonts("山")):
        pytest.skip("Noto's fonts are not installed")
    texts = [*(text for pair in PAIRS for text in pair), "Ana", "Ana 山田", "דן גל", "ع", "ل", "ي"]
    printed = subprocess.check_output([sys.executable, "-c", SET, json.dumps(texts)])
    return {text: np.trim_zeros(columns) for text, columns in json.loads(printed).items()}


def starts_with(whole, part):
    return np.abs(np.subtract(whole[: len(part)], part)).sum() < 0.15 * sum(part)


def test_names_in_each_script_differ_where_empty_boxes_would_not(ink):
    for one, other in PAIRS:
        assert ink[one] != ink[other], one


def test_one_label_mixes_scripts(ink):
    assert starts_with(ink["Ana 山田"], ink["Ana"])
    assert starts_with(ink["Ana 山田"][::-1], ink["山田"][::-1])


def test_hebrew_runs_from_the_right_and_arabic_joins_up(ink):
    assert starts_with(ink["דן גל"], ink["גל"])
    assert len(ink["علي"]) < sum(len(ink[letter]) for letter in "علي")
    assert 0 not in ink["علي"]
