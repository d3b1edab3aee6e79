"""What is heard where: at the park's sites, and in the country between them."""

from functools import lru_cache

from audio_engine.soundscape.placing.country import of_the_country
from audio_engine.soundscape.placing.placed import Placed
from audio_engine.soundscape.placing.sites import of_the_music_garden, of_the_sites
from park_world import Park


@lru_cache(maxsize=1)
def placed_sounds(park: Park) -> tuple[Placed, ...]:
    return (*of_the_sites(park), *of_the_music_garden(park), *of_the_country(park))
