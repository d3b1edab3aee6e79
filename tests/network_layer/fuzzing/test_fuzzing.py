import pytest

from tests.network_layer.fuzzing.fuzz import TARGETS, check
from tests.processes import fuzz


@pytest.mark.parametrize("target", TARGETS)
def test_the_fuzzers_seeds_pass(target):
    for seed in TARGETS[target][1]:
        check(target, seed)


@pytest.mark.long
@pytest.mark.timeout(300)
@pytest.mark.parametrize("target", TARGETS)
def test_a_minute_of_fuzzing_finds_nothing(target, tmp_path):
    fuzz("tests.network_layer.fuzzing.fuzz", target, seconds=60, findings=tmp_path)
