"""Three venues of real processes on a real relay, over whatever network joins them."""

import math
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, chdir, closing, nullcontext

import numpy as np

from greenway.venue.data_folder import DataFolder
from network_layer import CHARACTER, RIDER, Link, Station
from network_layer.client.partners import city_of, leads, other_venues, set_consent
from network_layer.kinds.racing import RACE_ID
from network_layer.kinds.venues import GATHER, Partner, is_shared
from park_world import PARK_LOCALE, default_park
from tests.greenway.relay.bad_link import BadLink
from tests.greenway.relay.real_relay import RealRelay, free_ports
from tests.network_layer.loopback import eventually
from tests.venue.looking import changed_share, forearms, shows
from tests.venue.running import PATIENCE_S, RunningVenue, quoted

PLAZA = "central-plaza"
FIGURE = "Host of Bergen"
CITIES = ("Accra", "Bergen", "Cusco")
# Cusco's wall looks at its own host, and so sees Bergen's, who stands next to it.
HOSTS = {"Accra": ("child", 4.4), "Bergen": ("guide", -5.2), "Cusco": ("artist", -4.2)}
SCREENS = {
    "Accra": 'walls = []\ntablets = [{ name = "Ada", size = "480x640" }]',
    "Bergen": "walls = []\ntablets = []",
    "Cusco": 'walls = [{ view = "stage", size = "560x320", max_fps = 4 }]\ntablets = []',
}
VENUE = """
osc.enabled = false
audio.output = "off"
daylight = {{ day_minutes = 0, hour = 13 }}
bikes = [{{ name = "Bike of {city}", protocol = "auto" }}]
{screens}
[[characters]]
name = "Host of {city}"
figure = "{figure}"
position = [{x}, -1.4]
heading_deg = 180
[relay]
invitation = {invitation}
addresses = {addresses}
"""


class Loopback(ExitStack):
    """With `faults`, each venue dials each node through a `BadLink`."""

    def __init__(self, nodes=1, **faults):
        super().__init__()
        self.nodes = [f"127.0.0.1:{port}" for port in free_ports(nodes)]
        self.links, self._faults = {}, faults

    def inside(self, host):
        return nullcontext()

    def addresses_for(self, city):
        if not self._faults:
            return self.nodes
        links = (BadLink(node, seed=city, **self._faults) for node in self.nodes)
        self.links[city] = [self.enter_context(closing(link)) for link in links]
        return [link.address for link in self.links[city]]

    def set_cut(self, city, is_cut):
        for link in self.links[city]:
            link.is_cut = is_cut


class SharedPark(ExitStack):
    """Each venue has a witness: a station whose copy of the world the test reads."""

    def __init__(self, folder, network):
        super().__init__()
        self.folder, self.network = folder, network
        self.relays, self.venues, self.witnesses = [], {}, {}
        self.unsupervised = set()  # cities, in which a frozen part stays frozen
        self._changes = 0

    def start(self):
        self._start_relays()
        for city, (figure, x) in HOSTS.items():
            invitation = self.relays[0].invite(city.lower())
            text = VENUE.format(
                city=city,
                figure=figure,
                x=x,
                screens=SCREENS[city],
                invitation=quoted(invitation),
                addresses=self.network.addresses_for(city),
            )
            (self.folder / city).mkdir()
            self.venues[city] = self.enter_context(RunningVenue(self.folder / city, text))
        with ThreadPoolExecutor() as threads:
            self.witnesses = dict(zip(CITIES, threads.map(self._open, CITIES), strict=True))
        for witness in self.witnesses.values():
            set_consent(witness, gathers=True).result(PATIENCE_S)
        (self.tablet,), (self.wall,) = self.venues["Accra"].tablets(), self.venues["Cusco"].walls()
        self.until(self.all_meet)

    def until(self, condition):
        """Supervises the venues meanwhile."""

        def step():
            for city, venue in self.venues.items():
                if city not in self.unsupervised:
                    with self.network.inside(city):
                        venue.poll()
            return condition()

        return eventually(step, PATIENCE_S, every_s=0.04)

    def seconds_until(self, condition):
        began = time.monotonic()
        self.until(condition)
        return time.monotonic() - began

    def partners_of(self, city):
        partners = map(Partner.of, other_venues(self.witnesses[city]))
        return {partner.city for partner in partners if partner.open}

    def all_meet(self):
        return all(self.partners_of(city) == set(CITIES) - {city} for city in CITIES)

    def leaders(self, cities=CITIES):
        """Those that lead, and whose director has taken up the races."""
        return [city for city in cities if leads(self.witnesses[city]) and self._runs_races(city)]

    def change_each_host(self, cities=CITIES):
        """In its own venue, so that the other copies have something to catch up with."""
        self._changes += 1
        turn = (0.0, math.sin(self._changes / 50), 0.0, math.cos(self._changes / 50))
        for city in cities:
            witness = self.witnesses[city]
            own = (each for each in witness.objects(CHARACTER) if each.home == witness.venue)
            (host,) = (each for each in own if each.kept)
            witness.change(host.id, joints={"r_knee": turn}).result(PATIENCE_S)

    def figure_in(self, city):
        return next((c for c in self.witnesses[city].objects(CHARACTER) if c.name == FIGURE), None)

    def riders_meet_in_the_plaza(self):
        heart = default_park().places[PLAZA].position

        def sees_all_there(city):
            witness = self.witnesses[city]
            there = {
                rider.name: city_of(witness, rider) or city
                for rider in witness.objects(RIDER)
                if (at := witness.placement(rider.id)) and math.dist(at.position, heart) < 60
            }
            return there == {f"Bike of {each}": each for each in CITIES}

        self.until(lambda: all(witness.objects(RIDER) for witness in self.witnesses.values()))
        self.witnesses["Accra"].announce(GATHER, {"place": PLAZA}, everywhere=True)
        self.until(lambda: all(map(sees_all_there, CITIES)))

    def take_hold(self, joint):
        """A tablet goes back to its list when the figure leaves the park."""
        if self.tablet.state()["character"] != FIGURE:
            self.tablet.open(FIGURE)
        self.tablet.hold(joint)

    def raise_an_arm(self, side):
        """The tablet in Accra poses Bergen's figure, and keeps its finger down. Cusco sees it."""
        tablet, wall, joint = self.tablet, self.wall, f"{side}_shoulder"
        self.take_hold(joint)
        hanging, before = forearms(self.until(lambda: wall.drawn(FIGURE)))[side], wall.picture()
        for _ in range(8):
            tablet.drag(9 if side == "l" else -9, 5)
        raised = forearms(self.until(self.wall_shows_the_tablets_pose))[side]
        assert np.mean(raised - hanging, axis=0)[1] < -15
        assert changed_share(before, wall.picture(), raised) > 0.5

    def wall_shows_the_tablets_pose(self):
        return shows(self.wall, FIGURE, self.tablet.state()["pose"])

    def copies_agree(self):
        """On who is in the park, on poses, locks and riders' places, and on one race and lodge."""
        own = [
            (witness, rider)
            for witness in self.witnesses.values()
            for rider in witness.objects(RIDER)
            if rider.home == witness.venue
        ]
        places = {r.id: at for w, r in own if (at := w.placement(r.id))}
        spots = [(at.parent.name or PARK_LOCALE, *at.position[::2]) for at in places.values()]
        for witness in self.witnesses.values():
            witness.look_from([*spots, ("velodrome", 0.0, 0.0), ("lodge", 0.0, 0.0)])
        first, *rest = map(_copy, self.witnesses.values())
        return (
            len(first) == 2 * len(CITIES)
            and all(copy == first for copy in rest)
            and all(len(_residents(witness)) == 5 for witness in self.witnesses.values())
            and self.all_meet()
            and len(self.leaders()) == sum(map(self._runs_races, CITIES)) == 1
            and all(witness.get(RACE_ID) for witness in self.witnesses.values())
            and all(
                (seen := witness.placement(rider)) and math.dist(seen.position, at.position) < 5
                for witness in self.witnesses.values()
                for rider, at in places.items()
            )
        )

    def _runs_races(self, city):
        race = self.witnesses[city].get(RACE_ID)
        return bool(race) and race.home == self.witnesses[city].venue

    def _start_relays(self):
        nodes = self.network.nodes
        self.relays = [
            self.enter_context(RealRelay(self.folder / f"node-{n}")) for n in range(len(nodes))
        ]
        host, port = nodes[0].split(":")
        starts = [("--listen", host, "--port", port)]
        if len(nodes) > 1:
            with chdir(self.folder):
                self.relays[0].command("cluster", *nodes)
            starts = [(), *(("--node", self.folder / f"node-{n}.relay") for n in (2, 3))]
        for node, relay, arguments in zip(nodes, self.relays, starts, strict=True):
            with self.network.inside(node):
                relay.start(*arguments)
        for relay in self.relays:
            relay.wait_until_up()

    def _open(self, city):
        folder = DataFolder(self.venues[city].settings)
        with self.network.inside(city):
            self.venues[city].start()
            link = Link(Station("Witness"), lambda: folder.hub_address("operator"))
            self.enter_context(link)
        link.wait_until_online(PATIENCE_S)
        return link.station


def _copy(witness):
    return {
        thing.id: (
            {joint: tuple(np.round(turn, 3)) for joint, turn in thing.joints.items()},
            {part: holder.name for part, holder in thing.holders.items()},
        )
        for kind in (CHARACTER, RIDER)
        for thing in witness.objects(kind)
        if not is_shared(thing)
    }


def _residents(witness):
    return [each for each in witness.objects(CHARACTER) if is_shared(each)]
