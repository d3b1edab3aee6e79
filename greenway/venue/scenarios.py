"""Where a venue's own scenarios are."""

from pathlib import Path

from greenway.venue.settings import Venue


def scenarios_folder(venue: Venue) -> Path:
    if venue.life.scenarios is None:
        return Path(venue.data) / "scenarios"
    return venue.located(venue.life.scenarios)
