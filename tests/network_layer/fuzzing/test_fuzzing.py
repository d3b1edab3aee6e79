import subprocess
import sys

import pytest

from tests.checkout import PROJECT
from tests.network_layer.fuzzing.fuzz import TARGETS, check


@pytest.mark.parametrize("target", TARGETS)
def test_the_fuzzers_seeds_pass(target):
    for seed in TARGETS[target][1]:
        check(target, seed)


@pytest.mark.long
@pytest.mark.timeout(300)
@pytest.mark.parametrize("target", TARGETS)
def test_a_minute_of_fuzzing_finds_nothing(target, tmp_path):
    pytest.importorskip("atheris")
    arguments = [target, "-max_total_time=60", "-seed=1", f"-artifact_prefix={tmp_path}/"]
    run = subprocess.run(
        [sys.executable, "-m", "tests.network_layer.fuzzing.fuzz", *arguments],
        cwd=PROJECT,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout[-3000:] + run.stderr[-3000:]
