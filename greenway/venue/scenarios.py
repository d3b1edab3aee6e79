"""Where a venue's own scenarios are."""

from pathlib import Path

from greenway.venue.settings import Venue


def scenarios_folder(venue: Venue) -> Path:
    """A relative one is beside the venue file."""
    if venue.life.scenarios is None:
        return Path(venue.data) / "scenarios"
    beside = venue.file.parent if venue.file else Path()
    return (beside / Path(venue.life.scenarios).expanduser()).absolute()
