"""Heights that keep within limits of one another."""

import numpy as np

from character_data.rotations import Floats
from park_world.generator.ways.web import Indices

Edges = tuple[Indices, Indices, Floats]  # the nodes at both ends, and a length or a rise
UNLINKED_M = 1e4  # more than any two heights differ


class Limits:
    """Nodes, and edges that say by how much the heights at their ends may differ."""

    def __init__(self, count: int, *edges: Edges) -> None:
        one, other, rises_m = (np.concatenate(column) for column in zip(*edges, strict=True))
        # Most edges join a node to the next, and a running maximum crosses a whole chain of them.
        chained, steps_m = other == one + 1, np.full(count, UNLINKED_M)
        np.minimum.at(steps_m, other[chained], rises_m[chained])
        self._ladder_m = steps_m.cumsum()
        kept = rises_m < np.abs(self._ladder_m[other] - self._ladder_m[one])
        self._from, self._to = np.append(one[kept], other[kept]), np.append(other[kept], one[kept])
        self._rises_m = np.tile(rises_m[kept], 2)

    def above(self, heights_m: Floats) -> Floats:
        """The lowest heights that keep to every edge and are not below these. NaN is no wish."""
        best, ladder_m = np.fmax(heights_m, -UNLINKED_M), self._ladder_m
        while True:
            before = best
            best = np.maximum.accumulate(best + ladder_m) - ladder_m
            best = np.maximum.accumulate((best - ladder_m)[::-1])[::-1] + ladder_m
            np.maximum.at(best, self._to, best[self._from] - self._rises_m)
            if (best - before).max() < 1e-6:
                return np.asarray(best)

    def between(self, heights_m: Floats) -> Floats:
        """Heights that keep to every edge, and whose greatest change from these is least."""
        return (self.above(heights_m) - self.above(-heights_m)) / 2


def balanced(heights_m: Floats, edges: Edges, rounds: int = 700) -> Floats:
    """Nearly the least-squares fit that keeps to the edges, so that cut and fill stay local.

    Earth flows down every edge that is too steep: accelerated ascent on the dual problem (FISTA).
    """
    one, other, rises_m = edges
    count = len(heights_m)
    degrees = np.bincount(np.append(one, other), minlength=count)
    pace = 1 / (degrees[one] + degrees[other])
    flow = leading = np.zeros(len(one))
    fitted_m, slack = heights_m, pace * rises_m
    for number in range(rounds):
        pushed = leading + pace * (fitted_m[one] - fitted_m[other])
        flow, before = pushed - np.clip(pushed, -slack, slack), flow
        leading = flow + number / (number + 3) * (flow - before)
        fitted_m = heights_m - np.bincount(one, leading, count) + np.bincount(other, leading, count)
    return fitted_m


def rounded(heights_m: Floats, edges: Edges) -> Floats:
    """Crests and dips, by evening each node out with its neighbours."""
    one, other = np.append(edges[0], edges[1]), np.append(edges[1], edges[0])
    shares = 1 + np.bincount(one, minlength=len(heights_m))
    for _ in range(16):
        heights_m = (heights_m + np.bincount(one, heights_m[other], len(heights_m))) / shares
    return heights_m
