"""A plan put somewhere in the park, and the place that it makes there."""

from dataclasses import dataclass

from park_world.land import Land
from park_world.plans.plan import Layout, Plan
from park_world.things import ORIGIN, PARK_LOCALE, Spot, Viewpoint, Xyz, as_xyz


@dataclass(frozen=True, eq=False)
class Site:
    name: str
    title: str  # for signs. An obelisk has that of what it stands beside.
    plan: Plan
    spot: Spot  # of the plan's origin
    is_place: bool = True  # a wayside sight is only passed

    @property
    def locale(self) -> str:
        """Where its heart is."""
        if self.plan.inside is None:
            return PARK_LOCALE
        return f"{self.plan.kind}s" if self.plan.shared else self.name


@dataclass(frozen=True, eq=False)
class Place:
    """Somewhere to ride to. Its position and viewpoint are in its locale's coordinates."""

    name: str
    title: str
    locale: str
    position: Xyz
    viewpoint: Viewpoint
    site: Site

    @classmethod
    def of(cls, site: Site, land: Land) -> "Place":
        plan = site.plan
        layout, origin = (plan.inside, ORIGIN) if plan.inside else (plan.outside, site.spot)
        x, z = layout.way[-1] if layout.way else (0.0, 0.0)
        view = layout.viewpoint or Viewpoint((x + 3.0, 2.2, z + 12.0), (x, 1.5, z))
        viewpoint = Viewpoint(as_xyz(origin.outward(view.eye)), as_xyz(origin.outward(view.target)))
        if plan.inside is None:
            viewpoint = land.in_the_open(viewpoint)
        name, title = (site.locale, plan.title) if plan.shared else (site.name, site.title)
        position = as_xyz(origin.outward((x, layout.heart_height_m, z)))
        return cls(name, title, site.locale, position, viewpoint, site)

    @property
    def layout(self) -> Layout:
        return self.site.plan.inside or self.site.plan.outside

    @property
    def origin(self) -> Spot:
        """Where the coordinates of its layout lie in its locale."""
        return self.site.spot if self.locale == PARK_LOCALE else ORIGIN

    @property
    def stands(self) -> list[Spot]:
        return [self.origin.carry(stand) for stand in self.layout.stands]
