"""`/character`: poses, speech and commands."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from character_data import Skeleton, standard_name
from character_data.rotations import from_euler
from network_layer.client import voices
from network_layer.client.errors import RefusedError
from network_layer.client.figures import Figures
from network_layer.client.hold import Hold, joint_edit
from network_layer.client.station import Station
from network_layer.client.telling import Answer, tell
from network_layer.doors.osc.branches.answers import Commands
from network_layer.doors.osc.branches.roster import Roster
from network_layer.doors.osc.replies import Replies
from network_layer.doors.osc.tree import (
    Container,
    Method,
    Node,
    Number,
    Text,
    UnknownError,
    as_part,
    loaded,
)
from network_layer.doors.senders import Sender
from network_layer.guarding.allowance import Allowances
from network_layer.kinds import Character
from network_layer.world.objects import WorldObject

HOLD_S = 0.5
# For each machine. Each joint that is let go costs the hub a write to its store.
GRIPS_AT_ONCE, GRIPS_PER_S = 300, 40
SENTENCES_AT_ONCE, SENTENCES_PER_S = 20, 4
_DEGREES = (Number(unit="angle.degree"),) * 3
_QUATERNION = (Number(),) * 4
_UNTURNED = (0.0, 0.0, 0.0, 1.0)


@dataclass
class _Grip:
    hold: Hold
    character: str
    sender: Sender
    until_s: float


@lru_cache(maxsize=64)
def _by_part(joints: tuple[str, ...]) -> dict[str, str]:
    return {as_part(joint): joint for joint in joints}


class Characters:
    """A sender holds a joint while its messages keep coming, as a finger would."""

    def __init__(
        self, station: Station, roster: Roster, replies: Replies, now: Callable[[], float]
    ) -> None:
        self._station, self._replies, self._now = station, replies, now
        self._figures, self._commands = Figures(station), Commands()
        self._grips: dict[tuple[str, str, str], _Grip] = {}
        self._new_grips = Allowances(GRIPS_AT_ONCE, 1 / GRIPS_PER_S)
        self._sentences = Allowances(SENTENCES_AT_ONCE, 1 / SENTENCES_PER_S)
        self.node = Container(
            "The venue's characters",
            lambda: {name: self._node(thing) for name, thing in roster.characters().items()},
            lambda name: self._node(roster.character(name)),
        )

    def tick(self) -> None:
        for key, grip in list(self._grips.items()):
            if grip.hold.over or self._now() >= grip.until_s:
                self._let_go(key)
        self._commands.tick()

    def _node(self, character: WorldObject) -> Container:
        words: dict[str, Node] = {
            "say": Method("Speak this text", (Text(),), partial(self._say, character)),
            "tell": Method("Carry out this command", (Text(),), partial(self._tell, character)),
        }

        def contents() -> dict[str, Node]:
            names = _by_part(self._skeleton(character).names)
            return {part: self._joint(character, name) for part, name in names.items()} | words

        def find(typed: str) -> Node:
            if typed in words:
                return words[typed]
            skeleton = self._skeleton(character)
            # `l_wrist` and `l_radiocarpal` must be one lock, not two.
            for name in (typed, _by_part(skeleton.names).get(typed), standard_name(typed)):
                if name and name in skeleton.index:
                    return self._joint(character, name)
            raise UnknownError("the figure has no such joint", typed, skeleton.names)

        return Container(character.name, contents, find)

    def _skeleton(self, character: WorldObject) -> Skeleton:
        loading = self._figures.load(Character.of(character).figure)
        skeleton: Skeleton = loaded(loading, "the character's figure").skeleton
        return skeleton

    def _joint(self, character: WorldObject, joint: str) -> Node:
        pose = partial(self._pose, character, joint)

        def turn(sender: Sender, *degrees: float) -> None:
            pose(sender, from_euler(list(map(math.radians, degrees))).tolist())

        return Container(
            "A joint",
            lambda: {
                "degrees": Method("Turn it about its own X, then Y, then Z", _DEGREES, turn),
                "quaternion": Method(
                    "Its rotation: x, y, z and w",
                    _QUATERNION,
                    lambda sender, *rotation: pose(sender, rotation),
                    lambda: character.joints.get(joint, _UNTURNED),
                ),
                "reset": Method("Let it move by itself again", (), lambda s: pose(s, None)),
            },
        )

    def _pose(
        self, character: WorldObject, joint: str, sender: Sender, rotation: Sequence[float] | None
    ) -> None:
        joints = joint_edit({joint: rotation}).joints
        # By machine, not by port: a command-line sender has a new port for every message.
        key = (sender[0], character.id, joint)
        if key in self._grips and self._grips[key].hold.over:
            self._let_go(key)
        if key in self._grips:
            hold = self._grips[key].hold
        elif rotation is None and joint not in character.joints and joint not in character.holders:
            return
        elif self._new_grips.spend(sender[0], self._now()):
            hold = self._station.acquire(character.id, [joint])
        else:
            raise ValueError(f"a machine may take hold of {GRIPS_PER_S} joints a second at most")
        self._grips[key] = _Grip(hold, character.name, sender, self._now() + HOLD_S)
        hold.pose(joints)

    def _let_go(self, key: tuple[str, str, str]) -> None:
        grip = self._grips.pop(key)
        failure, joint = grip.hold.failure, key[2]
        if isinstance(failure, RefusedError) and failure.held_by:
            holder = next(iter(failure.held_by.values()))
            self._replies.send(grip.sender, "/refused", grip.character, joint, holder.name)
        elif failure:
            self._replies.complain(grip.sender, str(failure))
        grip.hold.release()

    def _say(self, character: WorldObject, sender: Sender, text: str) -> None:
        if voices.voice_rules(self._station).mutes(character):
            raise ValueError("the character is muted")
        self._count_sentence(sender)
        self._replies.expect(sender, voices.say(self._station, character, text))

    def _tell(self, character: WorldObject, sender: Sender, sentence: str) -> None:
        def reply(answer: Answer | BaseException) -> None:
            if isinstance(answer, Answer):
                words = answer.outcome, answer.text, *answer.choices
                self._replies.send(sender, "/answer", character.name, *words)
            else:
                self._replies.complain(sender, str(answer))

        self._count_sentence(sender)
        self._commands.follow(lambda: tell(self._station, sentence, character.id), reply)

    def _count_sentence(self, sender: Sender) -> None:
        if not self._sentences.spend(sender[0], self._now()):
            raise ValueError(f"a machine may send {SENTENCES_PER_S} sentences a second at most")
