"""Tells a rider, in pictures, how to get on and off the bus and what is happening."""

import math

from network_layer.kinds.bus import (
    BOARDING,
    INVITED,
    LEAVING,
    RESTING,
    RESTS_S,
    SEATED,
    WAITING,
    BusStop,
    Passenger,
    stop_id,
)
from wall_renderer.bus.stops import countdown
from wall_renderer.drawing.scene import Label
from wall_renderer.signs.discs import DIAL_STEPS, Dial, Disc
from wall_renderer.signs.panels import WHITE, Icon, Panel, Words, strip
from wall_renderer.viewing.captions.glass import MIDDLE, Glass, swing
from wall_renderer.viewing.moment import Moment
from wall_renderer.viewing.people.actors import Actor

_TOP = (0.5, 0.0)
_SIZE = 150


def bus_signs(moment: Moment, glass: Glass, actor: Actor) -> list[Label] | None:
    """None for a rider who has nothing to do with a bus."""
    if not actor.thing.properties.get("bus_stage"):
        return None
    me, time_s = Passenger.of(actor.thing), moment.time_s
    flying = actor.aboard.flying if actor.aboard else None
    number = flying.bus.nearest_stop(flying.line, time_s) if flying else me.bus_stop
    thing = moment.station.get(stop_id(number))
    stop = BusStop.of(thing) if thing else BusStop()
    below = 106j if glass.narrow else 16j
    bus, then, bicycle = Icon("bus", 92), Icon("then", 44, WHITE), Icon("bicycle", 84)
    if stop.is_open and not stop.free_seats and me.bus_stage in (INVITED, WAITING) and not flying:
        stop = BusStop(number, stop.next_s)
    if me.bus_stage == RESTING:
        done = min(max((time_s - me.bus_since_s) / RESTS_S, 0.0), 1.0)
        signs = Disc(_SIZE), Icon("bus", 112), Dial(_SIZE + 26, math.ceil(DIAL_STEPS * done))
        return [glass.put(sign, _TOP, below + 90j, MIDDLE) for sign in signs]
    if me.bus_stage == INVITED:
        panel = Panel(((Icon("no_pedals", 84), then, bus), countdown(stop, time_s, 40)))
        return [glass.put(panel, _TOP, below + 3j * swing(moment.now_s, 1.2))]
    if me.bus_stage == WAITING:
        way_out = Icon("pedals", 40), Icon("then", 26, WHITE), Icon("bicycle", 44)
        return [glass.put(Panel(((bus, *countdown(stop, time_s, 64)), way_out)), _TOP, below)]
    if me.bus_stage in (BOARDING, LEAVING):
        cells = (bicycle, then, bus) if me.bus_stage == BOARDING else (bus, then, bicycle)
        return [glass.put(strip(*cells), _TOP, below)]
    if me.bus_stage == SEATED and me.bus_may_leave:
        panel = Panel(((Icon("pedals", 84), then, bicycle), countdown(stop, time_s, 40)))
        return [glass.put(panel, _TOP, below)]
    if me.bus_stage == SEATED and flying and not flying.bus.left_s and flying.bus.due_s:
        left = Words(str(min(max(math.ceil(flying.bus.due_s - time_s), 0), 999)), 56)
        return [glass.put(strip(Icon("bus", 64), Icon("arrow", 44), left), _TOP, below)]
    return []
