"""The venue file's `[privacy]` and `[words]`."""

from dataclasses import dataclass
from typing import Annotated

from greenway.venue import rules
from network_layer.guarding.audit import KEEP_DAYS
from network_layer.guarding.words import WordFilter

Words = Annotated[tuple[str, ...], rules.list_of(rules.text)]


@dataclass(frozen=True)
class PrivacyEntry:
    log_days: Annotated[int, rules.whole(0, 365)] = KEEP_DAYS
    recording_days: Annotated[int | None, rules.whole(1, 3650)] = None


@dataclass(frozen=True)
class WordsEntry:
    block: Words = ()
    allow: Words = ()

    def word_filter(self) -> WordFilter:
        return WordFilter(self.block, self.allow)
