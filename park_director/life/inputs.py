"""All that the park's life learns from outside, as plain data."""

from dataclasses import dataclass

from park_director.crowd import Mover
from park_director.scenarios.running.orders import Order
from park_world.routes import Location


@dataclass(frozen=True)
class Inputs:
    """Of one tick."""

    clock_s: float = 0.0  # the park's. It only dates what is published.
    movers: tuple[Mover, ...] = ()
    lookouts: tuple[Location, ...] = ()  # Someone is about there, and may face any way.
    lent: frozenset[str] = frozenset()  # figures in others' hands, who are then among the movers
    orders: tuple[Order, ...] = ()
