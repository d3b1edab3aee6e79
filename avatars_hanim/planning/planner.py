"""Turns a verb into basic tasks: first what it needs, then its own action."""

from dataclasses import dataclass, replace

from avatars_hanim.planning import effects
from avatars_hanim.planning.effects import Impossible
from avatars_hanim.planning.scene import AJAR, EMPTY, Scene
from avatars_hanim.planning.situation import STANDING, Task, Thing
from avatars_hanim.planning.strands import Strand

MAX_TASKS = 64
BOTH = "both"
WALK_M_S = 1.3  # of an adult
PACES = {"run": 2.6, "jog": 1.8, "slow": 0.6}  # times that
_STROLL_TO_A_TABLE_M = 12.0  # Past this, a thing is put on the floor.
_WITH_A_HAND = ("point", "reach", "pick_up", "open", "wave", "shake_hands")


@dataclass(frozen=True)
class Deed:
    """A verb, and the things that it is about."""

    verb: str
    thing: str = ""
    other: str = ""
    side: str = ""  # "l", "r" or BOTH
    manners: tuple[str, ...] = ()
    amount: float = 0.0
    words: str = ""


class Planner:
    """Adds to `strand`, and changes its scene as each task will."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.strand: Strand = []
        self.busy_hands: set[str] = set()  # with what is done at the same time
        self.kept: set[str] = set()  # items that may not be put down to free a hand
        self._at = ""  # what the figure has just gone to
        self._count = 0

    def prepare(self, deed: Deed) -> None:
        """Raises `Impossible`."""
        scene, verb = self.scene, self.scene.vocabulary.verbs[deed.verb]
        manners = [m for m in (*verb.manner.split(), *deed.manners) if m not in PACES]
        effects.check(scene, verb.action, self._role(deed, verb.target), manners)
        for need in verb.needs:
            name, _, role = need.rpartition(" ")
            if need == "standing":
                self._stand()
            elif need == "free hand":
                for side in ("r", "l") if deed.side == BOTH else (verb.hand or deed.side,):
                    self._free_hand(side)
            elif thing := self._role(deed, role):
                self._meet(name, thing, deed)
        for trait, reason in verb.not_for.items():
            if trait in scene.traits(scene.actor):
                raise Impossible(reason.replace("{actor}", scene.actor.label))

    def act(self, deed: Deed) -> None:
        scene, verb = self.scene, self.scene.vocabulary.verbs[deed.verb]
        target, item = self._role(deed, verb.target), self._role(deed, verb.item)
        manners = dict.fromkeys((*verb.manner.split(), *deed.manners))
        if verb.action not in ("go_to", "step_forward", "follow"):
            manners = dict.fromkeys(manner for manner in manners if manner not in PACES)
        task = Task(
            verb.action,
            target.id if target else "",
            item.id if item else "",
            item.hand if item else "",
            deed.words or " ".join(manners),
            deed.amount or verb.amount,
        )
        if verb.action == "climb" and target:
            task = replace(task, text=effects.climbing_way(scene, target))
        elif verb.action == "put_down" and not target:
            task = replace(task, target="" if "floor" in manners else self._surface(), text="")
        elif "accept" in manners:
            task = replace(task, item=self._offered(task.target))
        elif "decline" in manners:
            self._offered(task.target)
        if verb.action not in _WITH_A_HAND:
            self._add(task)
        elif deed.side == BOTH and verb.action in ("wave", "reach", "point"):
            self._add(replace(task, side="r"), replace(task, side="l"))
        else:
            side = verb.hand or deed.side.replace(BOTH, "")
            self._add(replace(task, side=side or self._spare_hand() or "r"))

    def perform(self, deed: Deed) -> None:
        self.prepare(deed)
        self.act(deed)

    def _role(self, deed: Deed, role: str) -> Thing | None:
        return self.scene.things.get({"thing": deed.thing, "other": deed.other}.get(role, ""))

    def _offered(self, giver: str) -> str:
        """The item, if the offer is of one."""
        for offer in self.scene.offers:
            if offer.giver == giver:
                return offer.item
        raise Impossible(f"Nothing is being offered to {self.scene.actor.label} from there.")

    def _add(self, *tasks: Task) -> None:
        self._count += len(tasks)
        if self._count > MAX_TASKS:
            raise Impossible(f"That takes more than {MAX_TASKS} steps. Give it in parts.")
        self.strand.append(list(tasks))
        for task in tasks:
            effects.apply(self.scene, task)
            if task.action in ("go_to", "climb", "follow", "step_forward", "sit"):
                self._at = task.target if task.action in ("go_to", "climb") else ""

    def _meet(self, need: str, thing: Thing, deed: Deed) -> None:
        scene, pace = self.scene, tuple(manner for manner in deed.manners if manner in PACES)
        if need == "near" or (
            need == "sight of" and not (scene.is_here(thing) and self._shares_locale(thing))
        ):
            self._near(thing, pace)
        elif need == "way to":
            self._open_the_way(thing, pace)
        elif need == "way onto" and scene.actor.on != thing.id:
            self._stand()
            self._near(thing, pace)
        elif need == "holding":
            self._hold(thing, deed.side.replace(BOTH, ""), pace)
        elif need == "already holding" and not scene.holds(thing):
            raise Impossible(f"{scene.actor.label} is not holding {scene.the(thing)}.")
        elif need == "not holding" and scene.holds(thing):
            self.perform(Deed("put_down", thing.id))
        elif need == "filled" and thing.level <= EMPTY:
            self._fill(thing)
        elif need == "sitting on" and scene.actor.on != thing.id:
            self.perform(Deed("sit", thing.id))

    def _shares_locale(self, thing: Thing) -> bool:
        return self.scene.where(thing)[0] == self.scene.actor.locale

    def _stand(self) -> None:
        if self.scene.actor.posture != STANDING:
            self._add(Task("stand"))

    def _near(self, thing: Thing, pace: tuple[str, ...] = ()) -> None:
        scene = self.scene
        if scene.in_reach(thing) or self._at == thing.id:
            return
        if self._at and self._at == thing.on:
            effects.arrive(scene, thing)
        else:
            self.perform(Deed("go_to", thing.id, manners=pace))

    def _open_the_way(self, thing: Thing, pace: tuple[str, ...]) -> None:
        """Down from a loft, through shut doors, and up to a loft."""
        scene = self.scene
        below = scene.ladder_below(scene.actor)
        if below and not scene.is_up(thing, below):
            self.perform(Deed("climb", below.id, manners=pace))
        if not self._shares_locale(thing):
            for locale in (scene.actor.locale, scene.where(thing)[0]):
                for door in scene.all_of("door"):
                    shut = door.level < AJAR and door.id != thing.id
                    if shut and door.locale == locale != door.beyond_locale != "":
                        self._open_from_either_side(door, pace)
        ladder = scene.ladder_below(thing)
        if ladder and not scene.is_up(scene.actor, ladder):
            self.perform(Deed("climb", ladder.id, manners=pace))

    def _open_from_either_side(self, door: Thing, pace: tuple[str, ...]) -> None:
        if self.scene.actor.locale != door.locale:  # whatever other place the figure is in
            self.scene.change(self.scene.actor, locale=door.beyond_locale)
        self.perform(Deed("open", door.id, manners=pace))

    def _spare_hand(self) -> str:
        taken = {*self.scene.held(), *self.busy_hands}
        return next((side for side in "rl" if side not in taken), "")

    def _free_hand(self, side: str) -> None:
        held = self.scene.held()
        if side not in held if side else self._spare_hand():
            return
        sides = side or [each for each in "rl" if each in held and each not in self.busy_hands]
        spare = [held[each] for each in sides if held[each].id not in self.kept]
        if not spare:
            raise Impossible(f"{self.scene.actor.label} has only two hands, and none is free.")
        self.perform(Deed("put_down", spare[0].id))

    def _surface(self) -> str:
        """Goes to where a thing can be put down, if that is near."""
        scene = self.scene
        surface = scene.nearest("surface")
        if surface is None or scene.way_m(surface) > _STROLL_TO_A_TABLE_M:
            return ""
        if scene.actor.posture != STANDING and not scene.in_reach(surface):
            return ""
        self._near(surface)
        return surface.id

    def _hold(self, thing: Thing, side: str, pace: tuple[str, ...] = ()) -> None:
        if self.scene.holds(thing):
            if side in ("", thing.hand):
                return
            self.perform(Deed("put_down", thing.id))
        self.perform(Deed("pick_up", thing.id, side=side, manners=pace))

    def _fill(self, vessel: Thing) -> None:
        scene = self.scene
        pitcher, tap = scene.nearest("pitcher"), scene.nearest("tap")
        if pitcher and not scene.user(pitcher) and not scene.is_a(vessel, "pitcher"):
            self.perform(Deed("pour", vessel.id, pitcher.id))
        elif tap:
            self.perform(Deed("refill", vessel.id, tap.id))
        else:
            raise Impossible(f"{scene.the(vessel)} is empty, and there is nothing to fill it from.")
