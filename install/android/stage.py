"""Gathers what goes into the Android package, in the folder that buildozer.spec names."""

import shutil
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from handheld_app import palette
from handheld_app.drawing.icons import icon_mask

PACKAGES = ("avatars_hanim", "character_data", "handheld_app", "network_layer", "park_world")
HERE = Path(__file__).resolve().parent


def stage(folder: Path) -> None:
    folder.mkdir(parents=True)
    shutil.copy(HERE / "main.py", folder)
    for package in PACKAGES:
        source = HERE.parents[1] / package
        shutil.copytree(source, folder / package, ignore=shutil.ignore_patterns("__pycache__"))
    cover = np.pad(icon_mask("figure", 192)[::-1], 48)[..., None]
    pixels = cover * palette.PAPER + (1 - cover) * palette.TEAL
    Image.fromarray((255 * pixels).round().astype(np.uint8)).save(folder / "icon.png")


if __name__ == "__main__":
    if sys.argv[1:]:
        sys.exit("stage.py takes no arguments")
    shutil.rmtree(HERE / "app", ignore_errors=True)
    stage(HERE / "app")
