"""The real hub and real stations, joined by seeded bad links and run on a simulated clock."""

import heapq
import itertools
import math
import random
from concurrent.futures import Future
from dataclasses import dataclass

from network_layer import Station
from network_layer.hub.core import Hub
from network_layer.hub.credentials import Credentials
from network_layer.hub.roles import ROLES
from network_layer.hub.store import Store
from network_layer.hub.token_store import TokenStore

TOKENS = {role: f"token-of-{role}" for role in ROLES}
START_UTC_S = 1_800_000_000.0
STEP_S = 0.01


@dataclass(frozen=True)
class Weather:
    loss: float = 0.0
    delay_s: float = 0.002
    jitter_s: float = 0.0  # reorders datagrams
    repeats: float = 0.0
    blocks_udp: bool = False


CLEAR = Weather()
STORMY = Weather(loss=0.2, delay_s=0.05, jitter_s=0.15, repeats=0.15)


def advance_until(condition, advance, step_s, limit_s):
    """Move a simulated clock on until `condition` gives something true, and return that."""
    steps_left = round(limit_s / step_s)
    while not (outcome := condition()):
        assert steps_left, "it never happened"
        steps_left -= 1
        advance(step_s)
    return outcome


class AtOnce:
    """In place of a pool of threads, which would not keep to a simulated clock."""

    def __init__(self, *_):
        pass

    def submit(self, work, *arguments):
        (done := Future()).set_result(work(*arguments))
        return done


class _Stream:
    """One direction of TCP: late and in pieces, but whole and in order. A loss costs a resend."""

    def __init__(self, link, deliver, on_close, queue=lambda size: 0.0):
        self._queue = queue
        self._link, self._deliver, self._on_close = link, deliver, on_close
        self._waiting = []
        self._last_at = 0.0
        self.closed, self.writes = False, 0

    def write(self, data):
        if not self.closed:
            self._link.tcp_bytes += len(data)
            self.writes += 1
            queue_s = self._queue(len(data))
            cut = self._link.venue.random.randint(0, len(data))
            for piece in filter(None, (data[:cut], data[cut:])):
                self._post(lambda piece=piece: self._deliver(piece), queue_s)

    def close(self):
        if not self.closed:
            self.closed = True
            self._post(self._on_close)

    def _post(self, action, queue_s=0.0):
        venue, weather = self._link.venue, self._link.weather
        resend_s = 0.2 if venue.random.random() < weather.loss else 0.0
        self._last_at = max(self._last_at, venue.now + queue_s + self._link.latency() + resend_s)
        self._waiting.append(action)
        venue.at(self._last_at, self._arrive)

    def _arrive(self):
        if self._link.is_cut:
            self._link.venue.at(self._link.venue.now + 0.1, self._arrive)
        else:
            self._waiting.pop(0)()


class SimulatedLink:
    def __init__(self, venue, station, token, weather):
        self.venue, self.station, self.token, self.weather = venue, station, token, weather
        self.is_cut = self.is_dead = False
        self.tcp_bytes = 0
        self.datagrams_up = []
        self._up = self._down = None
        self._dial_at = 0.0
        self.down_bytes, self.down_bytes_per_s = 0, math.inf
        self._free_at = 0.0

    @property
    def queue_s(self):
        return max(self._free_at - self.venue.now, 0.0)

    def queue_down(self, size):
        """How long something from the hub waits for a narrow link, whose buffer has no end."""
        self.down_bytes += size
        self._free_at = max(self._free_at, self.venue.now) + size / self.down_bytes_per_s
        return self.queue_s

    @property
    def writes_down(self):
        return self._down.writes

    def cut(self):
        """Nothing passes, and neither end is told."""
        self.is_cut = True

    def mend(self):
        self.is_cut = False

    def kill(self):
        """The station's process dies, and its machine closes the socket."""
        self.is_dead = True
        if self._up:
            self._up.close()

    def latency(self):
        return self.weather.delay_s + self.venue.random.random() * self.weather.jitter_s

    def carry(self, deliver):
        chance, weather = self.venue.random.random, self.weather
        if self.is_cut or weather.blocks_udp or chance() < weather.loss:
            return
        self.venue.at(self.venue.now + self.latency(), deliver)
        if chance() < weather.repeats:
            self.venue.at(self.venue.now + self.latency() + 2 * chance(), deliver)

    def tick(self):
        if self.is_dead:
            return
        self.station.tick()
        idle = self._up is None or self._up.closed
        if idle and not self.is_cut and self.venue.now >= self._dial_at:
            self._dial_at = self.venue.now + 0.3
            self._dial()

    def reset(self):
        if self._down:
            self._down.close()

    def _dial(self):
        hub, station = self.venue.hub, self.station

        def while_current(action):
            return lambda *data: self._up is up and not self.is_dead and action(*data)

        def to_hub(action):
            return lambda *data: self.venue.hub is hub and action(down, *data)

        def send_datagram(packet):
            self.datagrams_up.append(packet)
            self.carry(lambda: self.venue.hub.datagram_received(packet, self))

        broke = while_current(lambda: up.closed or station.disconnected("the connection broke"))
        self._up = up = _Stream(self, to_hub(hub.received), to_hub(hub.disconnected))
        self._down = down = _Stream(self, while_current(station.received), broke, self.queue_down)
        up.send_datagram = send_datagram
        hub.connected(down, station.name)
        station.connected(up, self.token)


class Timeline:
    """The clock and the dice, which several venues may share."""

    def __init__(self, seed=0):
        self.random = random.Random(seed)
        self.now = 0.0
        self.venues = []
        self._events, self._order = [], itertools.count()

    def at(self, time_s, action):
        heapq.heappush(self._events, (time_s, next(self._order), action))

    def advance(self, seconds):
        for _ in range(max(1, round(seconds / STEP_S))):
            end = self.now + STEP_S
            while self._events and self._events[0][0] <= end:
                time_s, _, action = heapq.heappop(self._events)
                self.now = max(self.now, time_s)
                action()
                for venue in self.venues:
                    venue.after_each_event()
            self.now = end
            for venue in self.venues:
                venue.tick()

    def until(self, condition, limit_s=20.0):
        advance_until(condition, self.advance, STEP_S, limit_s)

    def result(self, future):
        self.until(future.done)
        return future.result()


class SimulatedVenue:
    def __init__(self, seed=0, weather=CLEAR, store_path=":memory:", *, timeline=None, fast_s=0.0):
        """Its machine's UTC is `fast_s` ahead."""
        self.timeline = timeline = timeline or Timeline(seed)
        self.random, self.at, self.advance = timeline.random, timeline.at, timeline.advance
        self.until, self.result = timeline.until, timeline.result
        self.links = {}
        self.tokens = TokenStore(Credentials("key", TOKENS))
        self.after_each_event = lambda: None
        self._weather, self._store_path, self.fast_s = weather, store_path, fast_s
        timeline.venues.append(self)
        self._start_hub()

    @property
    def now(self):
        return self.timeline.now

    def station(self, name, role="operator", *, locales=None, weather=None, clock_rate=1.0):
        """A station that has joined. Its own clock starts anywhere, as a real one does."""
        origin_s = self.random.uniform(0, 1e6)
        station = Station(name, locales, lambda: origin_s + self.now * clock_rate)
        self.links[station] = SimulatedLink(self, station, TOKENS[role], weather or self._weather)
        self.until(lambda: station.online)
        return station

    def restart_hub(self):
        """As after `kill -9`: nothing is saved on the way out."""
        for link in self.links.values():
            link.reset()
        self.store.close()
        self._start_hub()

    def tick(self):
        self.hub.tick()
        for link in self.links.values():
            link.tick()
        self.after_each_event()

    def _start_hub(self):
        def send_datagram(packet, link):
            def carry():
                link.carry(lambda: link.is_dead or link.station.datagram_received(packet))

            if queue_s := link.queue_down(len(packet)):
                self.at(self.now + queue_s, carry)
            else:
                carry()

        def utc():
            return START_UTC_S + self.fast_s + self.now

        self.store = Store(self._store_path)
        self.hub = Hub(self.store, self.tokens, send_datagram, lambda: self.now, utc)
