"""The clips of the park's performers. A character's `clip` names one, as it does a gesture."""

from collections.abc import Mapping

from avatars_hanim.posing.repertoire.acts.baseball import BASEBALL
from avatars_hanim.posing.repertoire.acts.tumbling import TUMBLING
from avatars_hanim.posing.repertoire.acts.weightless import WEIGHTLESS
from avatars_hanim.posing.sketch import Sketch

ACTS: Mapping[str, Sketch] = {**TUMBLING, **BASEBALL, **WEIGHTLESS}
