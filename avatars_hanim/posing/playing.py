"""A sketch on one figure, at any moment."""

from weakref import WeakKeyDictionary, finalize

import numpy as np

from avatars_hanim.posing.anatomy import Anatomy, anatomy_of
from avatars_hanim.posing.curve import Curve
from avatars_hanim.posing.sketch import EASE_S, UNMOVED, Key, Posed, Sketch
from avatars_hanim.posing.solving.floats import UNTURNED, Quat, as_quat, product
from character_data import STANDARD_JOINTS, Figure, JointLimits, NamedPose
from character_data.easing import ramp
from character_data.hanim import standard_ancestors
from character_data.motion.recording import Clip
from character_data.rotations import Floats, beside, normalised

_FRAME_S = 1.0 / 30.0
_LEGAL = 1.0 - 1e-7  # the cosine of half of the angle by which a key may be past a limit


def key_of(figure: Figure, time_s: float, posed: Posed) -> Key:
    x, y, z = (float(part) / anatomy_of(figure).leg_m for part in posed.pelvis)
    joints = {name: tuple(map(float, turn)) for name, turn in posed.joints.items()}
    return Key(time_s, joints, (x, y, z))


def sketch_pose(sketch: Sketch, figure: Figure, time_s: float = 0.0, loops: bool = False) -> Posed:
    """Only the joints that the sketch uses. Outside its keys it holds the nearest one."""
    track = _track(sketch, figure)
    return track.posed(*track.at(time_s, loops))


def performance_s(sketch: Sketch) -> float:
    """How long it plays if it does not loop, with its easing in and out."""
    return sketch.lead_s + sketch.duration_s + EASE_S


def performed(sketch: Sketch, figure: Figure, elapsed_s: float, loops: bool, under: Posed) -> Posed:
    """The joints to lay over `under`, which are none before and after, and the whole pelvis."""
    left_s = EASE_S if loops else performance_s(sketch) - elapsed_s
    if elapsed_s <= 0.0 or left_s <= 0.0:
        return Posed({}, under.pelvis)
    track = _track(sketch, figure)
    rotations, pelvis = track.at(max(elapsed_s - sketch.lead_s, 0.0), loops)
    if not track.uses_legs:
        pelvis = np.array(under.pelvis)
    if (share := float(ramp(min(elapsed_s, left_s), 0.0, EASE_S))) < 1.0:
        below = figure.skeleton.rotations(under.joints, track.anatomy.stance.rotations)
        below = below[track.joints]
        # The way round is settled by a key, so that it cannot change in mid-ease.
        end = track.rotations[0 if elapsed_s < left_s else -1]
        below = beside(end, below)
        rotations = normalised(below + share * (beside(end, rotations) - below))
        pelvis = under.pelvis + share * (pelvis - under.pelvis)
    return track.posed(rotations, pelvis)


def sketch_clip(sketch: Sketch, figure: Figure, name: str = "clip") -> Clip:
    """Whole poses, about 30 a second, from time 0 to the last key."""
    track = _track(sketch, figure)
    steps = round(sketch.duration_s / _FRAME_S) if len(track.rotations) > 1 else 0
    frame_s = sketch.duration_s / steps if steps else _FRAME_S
    rotations = np.tile(track.anatomy.stance.rotations, (steps + 1, 1, 1))
    offsets = np.tile(track.anatomy.stance.root_offset, (steps + 1, 1))
    for frame in range(steps + 1):
        rotations[frame, track.joints], pelvis = track.at(frame * frame_s, loops=False)
        offsets[frame] += pelvis
    return Clip(name, rotations, offsets, frame_s)


class _Track:
    def __init__(self, sketch: Sketch, figure: Figure) -> None:
        self.anatomy = anatomy = anatomy_of(figure)
        keys = sketch.keys_for(figure)
        poses = [_fitted(key.joints, anatomy) for key in keys]
        self.names = sorted({name for pose in poses for name in pose}, key=anatomy.names.index)
        self.joints = np.array([anatomy.index[name] for name in self.names], dtype=np.intp)
        self.rotations = np.array([anatomy.rotations(pose) for pose in poses])[:, self.joints]
        pelvis = np.array([UNMOVED if anatomy.seated else key.pelvis for key in keys])
        self.uses_legs = bool(pelvis.any()) or not anatomy.lower_body.isdisjoint(self.names)
        self._pelvis = pelvis * anatomy.leg_m
        self._loop_s = sketch.loop_s

        limits = anatomy.limits
        self._limits = JointLimits(
            *(part[self.joints] for part in (limits.low, limits.high, limits.frames))
        )
        # A joint that someone posed with the limits off is left as they meant it.
        agreement = np.abs((self._limits.clamp(self.rotations) * self.rotations).sum(axis=-1))
        posed = np.array([[name in pose for name in self.names] for pose in poses], dtype=bool)
        self._legal = ~np.any(posed & (agreement < _LEGAL), axis=0)

        steps = list(enumerate(key.time_s for key in keys))
        lap = steps[:-1] if steps[0][1] + self._loop_s <= steps[-1][1] + 1e-9 else steps
        laps = [(key, at_s + turn * self._loop_s) for turn in (-1, 0, 1) for key, at_s in lap]
        self._curves = {False: self._curve(steps), True: self._curve(laps)}

    def at(self, time_s: float, loops: bool) -> tuple[Floats, Floats]:
        row = self._curves[loops].at(time_s % self._loop_s if loops else time_s)
        rotations = normalised(row[3:].reshape(-1, 4))
        return np.where(self._legal[:, None], self._limits.clamp(rotations), rotations), row[:3]

    def posed(self, rotations: Floats, pelvis: Floats) -> Posed:
        x, y, z = pelvis.tolist()
        return Posed(dict(zip(self.names, map(tuple, rotations.tolist()), strict=True)), (x, y, z))

    def _curve(self, steps: list[tuple[int, float]]) -> Curve:
        order = [key for key, _ in steps]
        rotations = self.rotations[order]
        for step in range(1, len(order)):
            rotations[step] = beside(rotations[step - 1], rotations[step])
        rows = np.hstack([self._pelvis[order], rotations.reshape(len(order), -1)])
        return Curve([at_s for _, at_s in steps], rows)


# By identity: comparing two sketches would cost more than playing one.
_TRACKS: dict[int, WeakKeyDictionary[Figure, _Track]] = {}


def _track(sketch: Sketch, figure: Figure) -> _Track:
    if id(sketch) not in _TRACKS:
        _TRACKS[id(sketch)] = WeakKeyDictionary()
        finalize(sketch, _TRACKS.pop, id(sketch), None)
    tracks = _TRACKS[id(sketch)]
    if figure not in tracks:
        tracks[figure] = _Track(sketch, figure)
    return tracks[figure]


def _fitted(joints: NamedPose, anatomy: Anatomy) -> dict[str, Quat]:
    """A vertebra or a collarbone that the figure lacks hands its turn to a joint that it has."""
    fitted = {name: as_quat(turn) for name, turn in joints.items() if name in anatomy.index}
    lacking = [name for name in joints if name in STANDARD_JOINTS and name not in fitted]
    for name in sorted(lacking, key=lambda name: len(standard_ancestors(name)), reverse=True):
        if heir := _heir(name, anatomy):
            fitted[heir] = product(as_quat(joints[name]), fitted.get(heir, UNTURNED))
    if anatomy.seated:
        for name in anatomy.lower_body.intersection(fitted):
            span = anatomy.ranges[anatomy.index[name]]
            fitted[name] = UNTURNED if span.free else span.clamp(fitted[name])
    return fitted


def _heir(name: str, anatomy: Anatomy) -> str | None:
    if name.endswith("clavicular"):
        kin = [f"{name[:2]}shoulder"]
    elif name.startswith(("vl", "vt", "vc")):
        column = anatomy.neck if name.startswith("vc") else anatomy.back
        depth = len(standard_ancestors(name))
        kin = sorted(
            (anatomy.names[joint] for joint in column),
            key=lambda other: abs(len(standard_ancestors(other)) - depth),
        )
    else:
        kin = []
    return next((other for other in kin if other in anatomy.index), None)
