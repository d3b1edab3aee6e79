"""What keeps a hub fair and answerable: rights, rations, limits on strangers and the log."""

from dataclasses import dataclass, field

from network_layer.guarding.audit import Record, unrecorded
from network_layer.guarding.words import WordFilter


@dataclass(frozen=True)
class Guards:
    """What a venue file chooses."""

    record: Record = unrecorded
    words: WordFilter = field(default_factory=WordFilter)
