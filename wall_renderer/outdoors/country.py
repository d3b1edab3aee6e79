"""All that the outdoor painters need and that is slow to make. It is kept on disk."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from park_world import Park, Plant
from park_world.cache import cached
from wall_renderer.gpu.textures import Pixels
from wall_renderer.palette import Colour
from wall_renderer.scenery.nature.clouds import paint_clouds
from wall_renderer.scenery.nature.grain import paint_grain, paint_ripples
from wall_renderer.scenery.nature.leaves import paint_sprites
from wall_renderer.scenery.nature.maps import Maps, paint_maps
from wall_renderer.scenery.nature.relief import Level, relief
from wall_renderer.scenery.nature.stands import (
    Scatter,
    Stand,
    plant_flowers,
    plant_trees,
    with_outer_woods,
)
from wall_renderer.scenery.nature.trees import Tree, grow_trees


@dataclass(frozen=True, eq=False)
class Stock:
    """What every park has."""

    sprites: Pixels
    grain: Pixels
    ripples: Pixels
    clouds: Pixels
    trees: Mapping[Plant, Tree]


@dataclass(frozen=True, eq=False)
class Country:
    levels: tuple[Level, ...]
    maps: Maps
    stand: Stand
    far_trees: Scatter
    flowers: Scatter


def _code(*modules: str) -> list[str]:
    return [f"wall_renderer/scenery/{module}.py" for module in (*modules, "sprites")]


@lru_cache(maxsize=1)
def prepare_outdoors(park: Park) -> tuple[Stock, Country]:
    """It needs no OpenGL."""
    palette = [colour.value for colour in Colour]
    code = _code("nature/leaves", "nature/clouds", "nature/trees", "nature/species", "nature/grain")
    stock = cached("nature", palette, code, _make_stock)
    extents_m = [(tree.half_width_m, tree.height_m, tree.taper) for tree in stock.trees.values()]
    code = _code("nature/relief", "nature/maps", "nature/stands")
    recipe = (park.key, palette, extents_m)
    return stock, cached("country", recipe, code, lambda: _make_country(park, stock))


def take_outdoors(park: Park) -> tuple[Stock, Country]:
    """For the GPU, after which there is no need to hold it in memory."""
    prepared = prepare_outdoors(park)
    prepare_outdoors.cache_clear()
    return prepared


def _make_stock() -> Stock:
    return Stock(paint_sprites(), paint_grain(), paint_ripples(), paint_clouds(), grow_trees())


def _make_country(park: Park, stock: Stock) -> Country:
    plants = with_outer_woods(park)
    maps = paint_maps(park, plants)
    trees = plant_trees(park, plants, stock.trees)
    return Country(relief(park), maps, *trees, plant_flowers(park, plants))
