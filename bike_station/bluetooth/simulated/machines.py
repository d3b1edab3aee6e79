"""What simulated Bluetooth devices say and how they answer. Bytes and time in; no I/O."""

import struct
from collections import deque
from collections.abc import Collection, Mapping
from importlib import resources

from bike_station.bluetooth import codec, gatt
from bike_station.bluetooth.codec import Opcode, Result
from bike_station.devices import Connection, FrameError
from park_world.rolling import GRAVITY_M_S2

Frames = list[tuple[str, bytes]]  # each with its characteristic
_WHEEL_TURNS_PER_STROKE = 2.5
_WEIGHT_N = 75 * GRAVITY_M_S2


class Machine:
    """The base of them all. `readable` and `writable` are by characteristic."""

    readable: Mapping[str, bytes] = {}
    writable: tuple[str, ...] = ()
    indicating: tuple[str, ...] = ()

    def __init__(self, protocol: str, address: str, name: str) -> None:
        self.protocol, self.address, self.name = protocol, address, name
        self.notifying = [gatt.MEASUREMENTS[protocol]]
        self.cadence_rpm = 0.0

    def connected(self) -> None:
        pass

    def written(self, data: bytes) -> Frames:
        return []

    def measurements(self, elapsed_s: float) -> list[bytes]:
        raise NotImplementedError


class FitnessMachine(Machine):
    """An FTMS bike that takes the `targets`. It keeps its last one when the link is lost."""

    writable = indicating = (gatt.CONTROL_POINT,)

    def __init__(self, address: str, targets: Collection[Opcode] = codec.TARGET_BITS) -> None:
        super().__init__("ftms", address, "Simulated FTMS")
        self.notifying.append(gatt.MACHINE_STATUS)
        offered = sum(1 << codec.TARGET_BITS[opcode] for opcode in targets)
        self.readable = {
            gatt.FEATURES: (offered | 0x5006).to_bytes(8, "little"),
            gatt.POWER_RANGE: struct.pack("<hhH", 20, 600, 5),
            gatt.LEVEL_RANGE: struct.pack("<hhH", 10, 240, 10),
        }
        self.requests: deque[bytes] = deque(maxlen=1000)
        self.target: codec.Numbers = {}
        self._targets = targets
        self._controlled = False
        self._distance_m = self._elapsed_s = 0.0

    def connected(self) -> None:
        self._controlled = False

    def written(self, data: bytes) -> Frames:
        self.requests.append(data)
        answer = bytes([Opcode.ANSWER, *data[:1], self._obey(data)])
        return [(gatt.CONTROL_POINT, answer)]

    def measurements(self, elapsed_s: float) -> list[bytes]:
        """One record in two packets, as a Stages SB20 sends it."""
        speed_m_s = self.cadence_rpm / 60 * _WHEEL_TURNS_PER_STROKE * Connection.wheel_m
        self._distance_m += speed_m_s * elapsed_s
        self._elapsed_s += elapsed_s if self.cadence_rpm else 0
        values = {
            "speed_kmh": speed_m_s * 3.6,
            "cadence_rpm": self.cadence_rpm,
            "power_w": self._power_w(speed_m_s) if self.cadence_rpm else 0,
            "distance_m": self._distance_m % 2**24,
            "elapsed_s": self._elapsed_s % 2**16,
        }
        return [_packet(codec.INDOOR_BIKE_FIELDS, flags, 2, values) for flags in (0x0045, 0x0810)]

    def _obey(self, request: bytes) -> Result:
        try:
            asked = codec.decode_control(request)
        except FrameError:
            return Result.BAD_PARAMETER
        self._controlled |= request[0] == Opcode.REQUEST_CONTROL
        if not self._controlled:
            return Result.NOT_PERMITTED
        if request[0] in self._targets:
            self.target = asked
        elif request[0] not in (Opcode.REQUEST_CONTROL, Opcode.START):
            return Result.UNSUPPORTED
        return Result.SUCCESS

    def _power_w(self, speed_m_s: float) -> float:
        target = self.target
        if "target_power_w" in target:
            return target["target_power_w"]
        force_n = 3 * target.get("resistance_level", 0)
        force_n += _WEIGHT_N * (target.get("grade_pct", 0) / 100 + target.get("crr", 0))
        force_n += target.get("wind_coefficient_kg_m", 0) / 2 * speed_m_s**2
        return max(force_n, 4.0) * speed_m_s


class CountingSensor(Machine):
    """A power meter ("cps") or a speed and cadence sensor ("csc"). Its counters wrap at once."""

    def __init__(self, protocol: str, address: str) -> None:
        super().__init__(protocol, address, f"Simulated {protocol.upper()}")
        self._clock_s = 62.0
        self._wheel = _Counter("wheel", 32, 2048 if protocol == "cps" else 1024)
        self._crank = _Counter("crank", 16, 1024)

    def measurements(self, elapsed_s: float) -> list[bytes]:
        self._clock_s += elapsed_s
        per_s = self.cadence_rpm / 60
        values = self._crank.turn(per_s, elapsed_s, self._clock_s)
        values |= self._wheel.turn(per_s * _WHEEL_TURNS_PER_STROKE, elapsed_s, self._clock_s)
        if self.protocol == "csc":
            return [_packet(codec.SPEED_CADENCE_FIELDS, 0x03, 1, values)]
        return [_packet(codec.POWER_FIELDS, 0x0030, 2, values | {"power_w": 1.5 * per_s * 60})]


class _Counter:
    def __init__(self, part: str, bits: int, ticks_per_s: int) -> None:
        self._part, self._modulus, self._ticks_per_s = part, 1 << bits, ticks_per_s
        self._turns = self._modulus - 2.0
        self._ticks = 0

    def turn(self, per_s: float, elapsed_s: float, clock_s: float) -> codec.Numbers:
        before, self._turns = self._turns, self._turns + per_s * elapsed_s
        if int(self._turns) > int(before):
            self._ticks = round((clock_s - self._turns % 1 / per_s) * self._ticks_per_s) % 2**16
        revs = int(self._turns) % self._modulus
        return {f"{self._part}_revs": revs, f"{self._part}_time_ticks": self._ticks}


class SteeringPlate(Machine):
    """A Sterzo Smart, which is silent until its challenge is met with the code in pycycling."""

    writable = (gatt.STERZO_CONTROL,)
    indicating = (gatt.STERZO_CHALLENGE,)
    _CHALLENGE = 0x4A89

    def __init__(self, address: str) -> None:
        super().__init__("sterzo", address, "STERZO")
        self.angle_deg = 0.0
        codes = (resources.files("pycycling.data") / "sterzo-challenge-codes.dat").read_bytes()
        self._answer = b"\x03\x11" + codes[2 * self._CHALLENGE :][:2]
        self._unlocked = self._sending = False

    def connected(self) -> None:
        self._unlocked = self._sending = False

    def written(self, data: bytes) -> Frames:
        self._unlocked |= data == self._answer
        self._sending |= self._unlocked and data == b"\x02\x02"
        if data == b"\x03\x10":
            return [(gatt.STERZO_CHALLENGE, data + self._CHALLENGE.to_bytes(2, "big"))]
        return []

    def measurements(self, elapsed_s: float) -> list[bytes]:
        return [struct.pack("<f", self.angle_deg)] if self._sending else []


def _packet(fields: tuple[gatt.Field, ...], flags: int, size: int, values: codec.Numbers) -> bytes:
    return flags.to_bytes(size, "little") + gatt.pack(gatt.present(fields, flags), **values)
