"""A passer-by cheers on each visitor who passes faster than anyone has so far."""

from greenway.scenarios import Run, Scenario

scenario = Scenario("The speed trap", about="Someone by the path calls out each new record.")
scenario.button("forget")
scenario.dial("least speed", 5, 40, start=15, unit="km/h", rule="highest")
scenario.spot("trap", "200 m along the tour")
scenario.when("the timekeeper is lost", "start again")

scenario.state("casting").do(
    "recruit a walker within 400 m of the trap as the timekeeper",
    "the timekeeper walks to 4 m right of the trap",
    "switch to timing",
)
timing = scenario.state("timing")
timing.when("forget is pressed", lambda run: run.memory.clear())


@timing.when("a visitor crosses the trap")
def call_out(run: Run):
    visitor = run.who("the visitor")
    speed_kmh = round(visitor.speed_m_s * 3.6) if visitor else 0
    if speed_kmh > run.memory.get("record", run.dial("least speed")):
        run.memory["record"] = speed_kmh
        yield f'the timekeeper says "{speed_kmh} kilometres an hour! A new record!"'
    yield "the timekeeper waves"
