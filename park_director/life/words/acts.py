"""The words of the acrobat, the ball game and the astronauts."""

from collections.abc import Iterator
from functools import partial

from avatars_hanim.posing.repertoire.acts.tumbling import TUMBLING
from avatars_hanim.posing.repertoire.acts.weightless import WEIGHTLESS
from network_layer.kinds.acts import FLOATS
from park_director.crowd import Mode
from park_director.life.acts import posts
from park_director.life.acts.ball_game import PLAYS, BallGame
from park_director.life.acts.posts import ACROBAT, ASTRONAUT, BALLPLAYER, Post
from park_director.life.errands import Errand
from park_director.life.words.cues import figure_of, life_of, task_of
from park_director.scenarios import CannotError, Cue, Location, Registry, Task
from park_director.scenarios.chart import Probe
from park_world import Place, routes
from park_world.things import as_xyz

_ACTS = {"acrobat": ACROBAT, "ballplayers": BALLPLAYER, "astronauts": ASTRONAUT}
_FLOATS_M_S = 0.35
_APPLAUDS_WITHIN_M = 8.5


def register(registry: Registry) -> None:
    for sort, help in posts.SORTS.items():
        registry.sort(sort, help)
    verb, tricks = registry.verb, "|".join([*TUMBLING, *WEIGHTLESS])
    verb("take (my|their) place", _take_place, "A performer goes back to where it belongs.")
    verb(f"perform [a] {{trick:{tricks}}}", _perform, "Once the last trick is over. It waits.")
    verb(f"keep up [a] {{trick:{tricks}}}", _keep_up, "Over and over, at no cost.")
    verb("stop performing", _stop_performing, "At once.")
    verb("float about", _float_about, "An astronaut drifts to a point near its place.")
    verb("turn towards {who}", _turn_towards, "Without stopping. On the ground, after its trick.")
    verb("join audience", _join_audience, "The acrobat's, with its party.")
    verb = partial(registry.verb, personal=False)
    verb(f"call {{act:{'|'.join(_ACTS)}}}", _call, "Each comes on when nobody sees its place.")
    verb("let audience applaud", _applaud, "Those who stand round the acrobat clap or cheer.")
    verb("take field", lambda cue: _waits(cue, _game(cue).take_places()), "For the next pitch.")
    verb(f"pitch for a {{play:{'|'.join(PLAYS)}}}", _pitch, "One whole play of the ball game.")
    verb("warm up", _warm_up, "Pitch after pitch, at no cost.")
    verb("call time", lambda cue: _game(cue).team.halt(), "The ball players stop where they are.")
    registry.spot("pitchers mound", _mound, "On the ball field.")
    registry.condition("field is clear", _is_clear, "Of visitors.", every_s=0.25)
    registry.condition("field is invaded", lambda cue: not _is_clear(cue), "By one.", every_s=0.25)
    registry.condition("team is out of place", _is_out_of_place, "Any of them.", every_s=2.0)


def _place(cue: Cue, sort: str) -> Place:
    if (place := posts.place_of(life_of(cue).park, sort)) is None:
        raise CannotError(f"the park has no {posts.PLACES[sort]}")
    return place


def _post(cue: Cue) -> Post:
    if (post := life_of(cue).company.posts.get(figure_of(cue).id)) is None:
        raise CannotError("only a performer can do that")
    return post


def _waits(cue: Cue, seconds: Iterator[float]) -> Iterator[Probe]:
    return (cue.wait(each) for each in seconds)


def _call(cue: Cue, act: str) -> Iterator[Probe]:
    life = life_of(cue)
    _place(cue, _ACTS[act])
    missing = list(posts.posts_of(life.park, _ACTS[act]))
    while missing := [post for post in missing if not life.company.bring_on(post)]:
        yield cue.wait(1.0)


def _take_place(cue: Cue) -> Iterator[Probe | Task]:
    company, post, figure = life_of(cue).company, _post(cue), figure_of(cue)
    yield cue.wait(company.busy_s(figure))
    yield task_of(cue, company.go_back(figure, post.locale, post.spot, floats=post.floats))


def _performer(cue: Cue) -> None:
    life, figure = life_of(cue), figure_of(cue)
    if figure.person.look.vehicle or life.errands.is_sitting(figure):
        raise CannotError("it must be on its feet")


def _perform(cue: Cue, trick: str) -> Iterator[Probe]:
    company = life_of(cue).company
    yield cue.wait(company.busy_s(figure_of(cue)))
    _performer(cue)
    company.begin_trick(figure := figure_of(cue), trick)
    yield cue.wait(company.busy_s(figure))


def _keep_up(cue: Cue, trick: str) -> Iterator[Probe]:
    company = life_of(cue).company
    yield cue.wait(company.busy_s(figure_of(cue)) + 0.05)
    _performer(cue)
    company.play(figure_of(cue), trick, loops=True)


def _stop_performing(cue: Cue) -> None:
    """Of one that has just been borrowed, too."""
    if figure := life_of(cue).figures.by_id.get(cue.who):
        life_of(cue).company.rest(figure)


def _float_about(cue: Cue) -> Task:
    life, post, figure = life_of(cue), _post(cue), figure_of(cue)
    if not (post.floats and life.company.is_at(figure, post.locale, post.spot, 5.0)):
        raise CannotError("only an astronaut at its place can do that")
    offset = [cue.random.uniform(-most_m, most_m) for most_m in posts.ROAMS_M]
    goal = as_xyz(post.spot.outward(offset))
    away_m = sum(abs(a - b) for a, b in zip(goal, life.company.where(figure).position, strict=True))

    def errand() -> Errand:
        life.crowd.glide(figure.number, goal, 1.0 + away_m / _FLOATS_M_S)
        yield None

    return task_of(cue, errand())


def _turn_towards(cue: Cue, who: str) -> Iterator[Probe]:
    life, figure = life_of(cue), figure_of(cue)
    if not figure.properties.get(FLOATS):
        yield cue.wait(life.company.busy_s(figure))
    if (other := life.find(who)) and other.at.locale == life.company.where(figure).locale:
        life.company.face(figure, other.at.position)


def _join_audience(cue: Cue) -> Task:
    life, figure, plaza = life_of(cue), figure_of(cue), _place(cue, ACROBAT)
    audience, in_roles = life.company.audience, life.engine.roles.taken
    for number, who in list(audience.items()):
        if who == figure.id or who not in in_roles:
            del audience[number]
    free = [number for number in range(len(posts.AUDIENCE)) if number not in audience]
    if not free:
        raise CannotError("the audience is full")
    audience[free[0]], spot = figure.id, plaza.site.spot.carry(posts.AUDIENCE[free[0]])
    goal = routes.Location(plaza.locale, spot.position)

    def errand() -> Errand:
        yield from life.errands.go(
            figure, partial(life.crowd.planner.to_point, figure.number, goal)
        )
        life.crowd.halt(figure.number, spot.heading_rad)

    return task_of(cue, errand())


def _applaud(cue: Cue) -> None:
    life, plaza = life_of(cue), _place(cue, ACROBAT)
    company, figures, ring = life.company, life.figures, plaza.site.spot.carry(posts.RING)
    for who in company.audience.values():
        if (leader := figures.by_id.get(who)) is None or who not in life.engine.roles.taken:
            continue
        for each in (leader, *life.errands.party(leader)):
            is_near = company.is_at(each, plaza.locale, ring, _APPLAUDS_WITHIN_M)
            stands = life.crowd.people.mode[each.number] == Mode.STANDING
            if is_near and stands and not each.person.look.vehicle:
                company.face(each, ring.position)
                clip = cue.random.choice(("clap", "clap", "clap", "cheer"))
                at_s = figures.clock_s + cue.random.uniform(0.0, 0.5)
                figures.show(each, clip=clip, clip_at_s=at_s, clip_loops=False)


def _game(cue: Cue) -> BallGame:
    life = life_of(cue)
    life.ball_game = life.ball_game or BallGame(life, _place(cue, BALLPLAYER))
    return life.ball_game


def _ready_game(cue: Cue) -> BallGame:
    if not (game := _game(cue)).can_pitch:
        raise CannotError("the players must first take the field")
    return game


def _pitch(cue: Cue, play: str) -> Iterator[Probe]:
    return _waits(cue, _ready_game(cue).play(play, cue.random))


def _warm_up(cue: Cue) -> None:
    _ready_game(cue).warm_up()


def _mound(cue: Cue) -> Location:
    post = _game(cue).team.posts["pitcher"]
    return Location(post.locale, post.spot.position, post.spot.heading_rad)


def _is_clear(cue: Cue) -> bool:
    team, visitors = _game(cue).team, life_of(cue).visitors()
    return not any(team.is_on_the_field(each.at.locale, each.at.position) for each in visitors)


def _is_out_of_place(cue: Cue) -> bool:
    game = _game(cue)
    return not (game.can_pitch and game.is_in_place)
