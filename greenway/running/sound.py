"""Puts an audio station together, with its voices and the venue's time of day."""

import gc
import os
import sys
import time
from collections.abc import Callable
from dataclasses import asdict

from audio_engine.conversation import Conversation
from audio_engine.outputs.loudspeaker import Card, open_card
from audio_engine.settings import AudioSettings, Wearer
from audio_engine.speech.reading import Reading
from audio_engine.station import AudioStation
from audio_engine.voice.live import LiveVoice
from greenway.running.priority import SOUND, set_niceness
from greenway.venue.settings import Venue
from greenway.venue.tables.speech import speech_settings
from network_layer import Station
from park_world import Park
from wall_renderer import Daylight

LINK_TICK_S = 0.1  # All that it writes is where its ears are.


def station_name(wearer: Wearer | None) -> str:
    return f"{wearer.name[:22]} headset" if wearer else "Sound"


def steps_per_s(settings: AudioSettings) -> int:
    """A microphone's blocks must not wait. Typed speech goes in packets of two."""
    return 100 if settings.microphones else 50


def audio_station(
    station: Station,
    park: Park,
    venue: Venue,
    settings: AudioSettings,
    find_card: Callable[[AudioSettings], Card] = open_card,
) -> AudioStation:
    daylight = Daylight(**asdict(venue.daylight))

    def hour(time_s: float) -> float:
        opened_s = station.hub_started_s or time_s
        return daylight.hour_at(time_s, opened_s, time.localtime().tm_gmtoff)

    speech = speech_settings(venue)
    conversations: list[Conversation] = [LiveVoice(station, settings)]
    if settings.wearer is None:
        conversations.append(Reading(station, speech))
    return AudioStation(
        station,
        park,
        settings,
        conversations=conversations,
        hour=hour,
        speech=speech,
        find_card=find_card,
    )


def favour_sound() -> bool:
    """Once the station runs. Returns whether the system lets it go before other programs."""
    gc.freeze()  # A full collection would take longer than the card's buffer lasts.
    sys.setswitchinterval(0.001)
    return set_niceness(os.getpid(), SOUND)
