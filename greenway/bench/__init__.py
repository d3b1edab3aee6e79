"""The benchmarks. Each module has `measure(quick: bool)`, which returns its figures by name."""

BENCHMARKS = (
    "audio",
    "bike",
    "characters",
    "director",
    "gait",
    "ground",
    "hub",
    "latency",
    "soak",
    "tablet",
    "venues",
    "wall",
)
