"""A scenario as the properties of its object."""

from collections import Counter
from typing import Any

from network_layer.kinds.scenarios import FAILED, PAUSED, READY, RUNNING, STOPPED, Scenario
from park_director.scenarios.chart import Chart
from park_director.scenarios.desk.folder import Filed
from park_director.scenarios.running.engine import Engine
from park_director.scenarios.running.loaded import Loaded

_MOST_STATES, _MOST_STARTED, _NOTE_BYTES = 24, 48, 100  # An object holds 16 kB.


def of_file(name: str, filed: Filed, status: str) -> dict[str, Any]:
    """One that is not in the engine."""
    chart = filed.chart
    title, about = (chart.title, chart.about) if chart else (name, "")
    view = Scenario(title, about, status, mistake=filed.mistake[:600], digest=filed.digest)
    lists = ("sorts", "buttons", "dials", "states", "started_on", "notes")
    return view.properties() | {each: [] for each in lists}


def of_loaded(engine: Engine, loaded: Loaded, filed: Filed, is_watched: bool) -> dict[str, Any]:
    chart = loaded.chart
    shown = [each for who, each in loaded.machines.items() if loaded.followed in ("", who)]
    panel = shown[0].panel if shown and (loaded.followed or not chart.sorts) else loaded.panel
    states = Counter(state for machine in shown for state in machine.states)
    started_on = [who for who, name in engine.asked_of().items() if name == chart.name]
    view = Scenario(
        chart.title,
        chart.about,
        _status(loaded, chart),
        chart.built_in,
        len(loaded.machines),
        loaded.failure[:600],
        filed.mistake[:600],
        filed.digest,
        loaded.followed,
    )
    return view.properties() | {
        "sorts": list(chart.sorts),
        "buttons": list(chart.buttons),
        "dials": [
            [
                name,
                *(float(each) for each in (d.low, d.high, round(panel.read(name), 4))),
                d.unit,
                d.rule,
                panel.is_held_by_staff(name),
            ]
            for name, d in chart.dials.items()
        ],
        "states": [[name, count] for name, count in states.items()][:_MOST_STATES],
        "started_on": started_on[:_MOST_STARTED],
        "notes": _notes(engine, loaded) if is_watched or loaded.steps_allowed is not None else [],
    }


def _status(loaded: Loaded, chart: Chart) -> str:
    if loaded.steps_allowed is not None:
        return PAUSED
    if loaded.machines or loaded.is_on:
        return RUNNING
    return FAILED if loaded.failure else READY if chart.by_hand else STOPPED


def _notes(engine: Engine, loaded: Loaded) -> list[list[Any]]:
    rows = []
    for number, time_s, who, line, text in loaded.trail:
        if loaded.followed in ("", who):
            name = someone.name[:20] if who and (someone := engine.world.find(who)) else ""
            short = text.encode()[:_NOTE_BYTES].decode(errors="ignore")
            rows.append([number, round(time_s, 2), name, line, short])
    return rows
