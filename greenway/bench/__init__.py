"""The benchmarks. Each module has `measure(quick: bool)`, which returns its figures by name."""

BENCHMARKS = ("characters", "ground", "latency", "tablet", "wall")
