"""The venue's figures, as Prometheus reads them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from greenway.console.exchange import Reply
from greenway.console.footfall import days_of
from greenway.console.hall import Hall
from greenway.console.health import BAD, GOOD, StationHealth
from greenway.console.overview import bikes_of, locks_of, venues_of
from network_layer.client.show import show_of
from network_layer.kinds.riding import RIDING
from network_layer.kinds.show import OPEN

Values = float | Mapping[str, float]


@dataclass
class _Collector:
    families: Iterable[Metric]

    def collect(self) -> Iterable[Metric]:
        return self.families


def metrics_of(hall: Hall) -> Reply:
    return Reply(generate_latest(_Collector(_families(hall))), CONTENT_TYPE_PLAIN_0_0_4)


def _families(hall: Hall) -> Iterator[Metric]:
    station, own = hall.station, [each for each in hall.stations() if each.here]
    measures: tuple[tuple[str, str, Callable[[StationHealth], float]], ...] = (
        ("station_up", "Whether it runs and reports.", lambda s: s.state == GOOD),
        ("station_memory_bytes", "Its resident memory.", lambda s: s.memory_mb * 2**20),
        ("station_restarts_total", "Since the venue started.", lambda s: s.restarts),
    )
    for name, about, value_of in measures:
        family = _family(name, about, ["station", "kind"])
        for each in own:
            family.add_metric([each.name, each.kind], value_of(each))
        yield family
    bikes, days, show = bikes_of(hall), days_of(station), show_of(station)
    answering = {bike["name"]: not bike["unheard"] for bike in bikes}
    linked = {venue["name"]: venue["open"] for venue in venues_of(hall)}
    lit = {each["name"]: each["state"] != BAD for each in hall.projectors()}
    rows: tuple[tuple[str, str, str, Values], ...] = (
        ("wall_frames_per_second", "Over 5 s.", "wall", hall.frame_rates.by_wall),
        ("bike_answering", "Whether its device is heard.", "bike", answering),
        ("projector_ok", "Whether it answers and reports no fault.", "projector", lit),
        ("venue_linked", "Whether that venue is heard, and open.", "venue", linked),
        ("riders", "On this hall's bikes now.", "", sum(b["stage"] == RIDING for b in bikes)),
        ("locks", "Held by people.", "", len(locks_of(station, hall.words))),
        ("open", "Whether the hall is open.", "", show.hours == OPEN),
        ("calm", "Whether staff have calmed the hall.", "", show.calm),
        ("disk_free_bytes", "Where the data folder is.", "", hall.free_bytes()),
    )
    if station.online:  # A count that fell to zero would be taken for a reset.
        rows += (
            ("visits_total", "Ever.", "", sum(day.visits for day in days)),
            ("ridden_meters_total", "Ever.", "", sum(day.ridden_m for day in days)),
        )
    for name, about, label, values in rows:
        family = _family(name, about, [label] if label else [])
        for key, value in values.items() if isinstance(values, Mapping) else [("", values)]:
            family.add_metric([key] if label else [], value)
        yield family


def _family(name: str, about: str, labels: list[str]) -> CounterMetricFamily | GaugeMetricFamily:
    sort = CounterMetricFamily if name.endswith("_total") else GaugeMetricFamily
    return sort(f"greenway_{name}", about, labels=labels)
