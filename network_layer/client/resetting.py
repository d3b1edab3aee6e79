"""Makes a venue ready for its next visitors. It touches only that venue's own objects."""

from concurrent.futures import Future
from typing import Any

from network_layer.client import turns, voices
from network_layer.client.show import cameras_freed, cameras_of, set_show, show_of
from network_layer.client.station import Station
from network_layer.kinds import CHARACTER, PERFORMANCE, Character
from network_layer.kinds.limp import LIMP
from network_layer.kinds.show import OWN_HOUR
from network_layer.world.objects import UNMOVED


def reset_venue(station: Station, *, keeps_staffs_poses: bool = False) -> list[Future[Any]]:
    """End locks, poses, clips, the class, voice with partners, a recording and the show's cues.

    Mutes, calm, the volume and the hiding of other venues stay.
    """
    asked: list[Future[Any]] = []
    for thing in station.objects(CHARACTER):
        if thing.home != station.venue or not thing.kept:
            continue
        keeps_pose = keeps_staffs_poses and not Character.of(thing).for_visitors
        if LIMP in thing.properties and not keeps_pose:  # Or the director would put its pose back.
            asked.append(station.change(thing.id, {LIMP: None}))
        if thing.holders:
            asked.append(station.seize(thing.id, thing.holders))
        if keeps_pose:
            continue
        # What is written under a lock may still be on its way here.
        posed = dict.fromkeys([*thing.joints, *(p for p in thing.holders if p[0] != "@")])
        asked.append(station.change(thing.id, dict.fromkeys(PERFORMANCE), posed, pelvis=UNMOVED))
    if turns.turn_of(station).starts_s:
        asked.append(turns.new_group(station))
    rules = voices.voice_rules(station)
    asked += [voices.open_voice(station, venue, 0) for venue in rules.talks_until_s]
    if rules.records_until_s:
        asked.append(voices.record(station, 0))
    show = show_of(station)
    if show.hour != OWN_HOUR or show.aligning or show.stage or show.place or cameras_of(station):
        asked.append(set_show(station, hour=OWN_HOUR, aligning=False, **cameras_freed(station)))
    return asked
