"""The cast. To add a member, add a `Look` to `MEMBERS`."""

from avatars_hanim.cast.body import Build
from avatars_hanim.cast.clothes import details, neckwear
from avatars_hanim.cast.clothes.cloth import BACK
from avatars_hanim.cast.clothes.legwear import CROPPED, SHORTS, Legwear
from avatars_hanim.cast.clothes.shoes import Shoes
from avatars_hanim.cast.clothes.tops import SHORT, THREE_QUARTER, Top
from avatars_hanim.cast.head import hair, hats
from avatars_hanim.cast.head.skull import Face
from avatars_hanim.cast.look import Look

_FAIR, _ROSY, _GOLDEN, _OLIVE = 0xF0C3A4, 0xE9B08E, 0xE4B28C, 0xD39C6E
_TAN, _BROWN, _DEEP = 0xB97C50, 0x96603F, 0x764A33
_BLACK_HAIR, _DARK_HAIR, _SILVER = 0x2B2324, 0x4A2F20, 0xD6D4D2
_WHITE, _CREAM, _INK, _DENIM = 0xF6F5F1, 0xF3E7CB, 0x2C2F3A, 0x3F6396
_LEATHER, _GOLD = 0x7A4A2A, 0xF2B632

_SLIGHT = Build(shoulders=0.9, waist=0.86, hips=0.98, limbs=0.9, bust=0.02)
_FULL = Build(shoulders=0.98, waist=1.12, hips=1.14, limbs=1.08, bust=0.028, belly=0.01)
_BROAD = Build(shoulders=1.12, waist=1.08, hips=1.02, limbs=1.14)
_STOUT = Build(shoulders=1.1, waist=1.3, hips=1.14, limbs=1.16, belly=0.035)
_YOUNG = Build(
    shoulders=0.98, waist=1.08, hips=1.0, limbs=1.08, head=1.26, stature=0.84, belly=0.008
)

MEMBERS = {
    "guide": Look(
        1.70,
        _SLIGHT,
        _OLIVE,
        Face(
            iris=0x5C6B34,
            brows=0x4A2716,
            jaw=0.94,
            nose=0.88,
            nose_width=0.88,
            lips=0.6,
            lashes=True,
        ),
        Top(0x2F8A57, sleeves=_CREAM, cuff_y=THREE_QUARTER),
        Legwear(0xC2A06B),
        Shoes(_LEATHER, sole=0xD9C7A3, laces=0xD9472F),
        on_head=(hair.Ponytail(0x6E3519, _GOLD),),
        on_body=(
            neckwear.Neckerchief(_GOLD),
            details.Placket(0x1F6540),
            details.Patch(0x287A4C, 0.078, 0.99, 0.07, 0.075),
            details.Patch(0x287A4C, -0.078, 0.99, 0.07, 0.075),
            details.Leaf(_CREAM, 0.075, 1.29, 0.05),
            details.Leaf(_CREAM, 0.0, 1.19, 0.15, BACK),
        ),
    ),
    "rider": Look(
        1.76,
        Build(),
        _ROSY,
        Face(iris=0x3E77A8, brows=0x55341E, jaw=1.04, brow_weight=1.15),
        Top(0xF0603C, trim=0x2B3A55, stripes=((1.2, 1.245, _WHITE), (1.165, 1.2, 0x2B3A55))),
        Legwear(_DENIM),
        Shoes(_GOLD),
        on_head=(hair.Tousled(0x6B4226), hats.BikeHelmet(_WHITE, 0x2B3A55)),
        on_body=(
            neckwear.RollNeck(0x2B3A55),
            details.Placket(0x2B3A55),
            details.Leaf(_WHITE, 0.0, 1.325, 0.075, BACK),
            details.Patch(0xDC5233, 0.0, 1.01, 0.17, 0.085, BACK),
            details.Patch(0xDDE3EA, 0.0, 1.055, 0.17, 0.012, BACK, lift=0.006),
        ),
    ),
    "child": Look(
        1.18,
        _YOUNG,
        _FAIR,
        Face(
            0x4C8A6A,
            0xA5501F,
            nose=0.7,
            nose_width=0.82,
            eyes=1.12,
            brow_weight=0.8,
            lips=0.1,
            freckles=True,
        ),
        Top(
            _WHITE,
            0x2E7FD0,
            cuff_y=SHORT,
            stripes=tuple((y, y + 0.04, 0x2E7FD0) for y in (0.98, 1.06, 1.14, 1.24)),
        ),
        Legwear(0xD9472F, SHORTS, room=0.012, socks=_WHITE),
        Shoes(0x2E7FD0),
        on_head=(hair.Tousled(0xC4622A),),
    ),
    "schoolgirl": Look(
        1.32,
        Build(shoulders=0.92, waist=0.98, hips=0.95, limbs=0.96, head=1.17, stature=0.88),
        _BROWN,
        Face(brows=_BLACK_HAIR, jaw=0.96, nose=0.7, eyes=1.12, brow_weight=0.8, lashes=True),
        Top(0xF7C531, neckband=_WHITE, hem_y=0.93),
        Legwear(0x6B4AA0, CROPPED, room=0.012, trim=0xE8507A, socks=_WHITE),
        Shoes(0xE8507A),
        on_head=(hair.Puffs(_BLACK_HAIR, 0xE8507A),),
        on_body=(neckwear.Collar(_WHITE), details.Backpack(0x24A8A0, 0xE8507A)),
    ),
    "astronaut": Look(
        1.72,
        Build(shoulders=1.12, waist=1.2, hips=1.12, limbs=1.22),
        _GOLDEN,
        Face(brows=_BLACK_HAIR, jaw=0.96, nose=0.8, lips=0.5, lashes=True, ears=False),
        Top(_WHITE, 0xF07326, puff=0.008, stripes=((1.27, 1.295, 0x2F5FB3),)),
        Legwear(0xECEBE8, 0.2, room=0.016, trim=0xF07326),
        Shoes(0xD5D8DE, sole=0x596070, laces=None, boot_y=0.23),
        on_head=(hair.Tousled(_BLACK_HAIR), hats.SpaceHelmet(_WHITE, 0x8D96A8)),
        on_body=(
            neckwear.RollNeck(0x8D96A8, 0.028),
            details.ChestPanel(0xC3C9D4),
            details.Backpack(0xE4E5E8, 0xF07326, 1.35),
        ),
        gloves=0xC3C9D4,
    ),
    "waiter": Look(
        1.82,
        Build(waist=0.94, hips=0.95, limbs=0.95, head=0.97),
        _OLIVE,
        Face(brows=_BLACK_HAIR, nose=1.15, brow_weight=1.2, grin=0.0, lips=0.1),
        Top(0x7C2033, neckband=_WHITE, sleeves=_WHITE),
        Legwear(_INK, trim=_INK),
        Shoes(0x25242A, sole=0x4A3526, laces=0x25242A),
        on_head=(hair.Short(_BLACK_HAIR, 16), hair.Moustache(_BLACK_HAIR)),
        on_body=(
            details.OpenFront(_WHITE, 0x681A2A, 1.2, 0.02),
            neckwear.Collar(_WHITE),
            neckwear.BowTie(_INK),
            details.Buttons(_GOLD, 1.07, 1.16, 3),
            details.Apron(_WHITE),
        ),
    ),
    "artist": Look(
        1.68,
        Build(shoulders=0.97, waist=0.92, hips=0.98, limbs=0.96, bust=0.018),
        _GOLDEN,
        Face(brows=_BLACK_HAIR, jaw=0.95, nose=0.75, eyes=0.96, lips=0.8, lashes=True, ears=False),
        Top(0xD8457B, cuff_y=THREE_QUARTER, puff=0.004),
        Legwear(0x2F4468),
        Shoes(_WHITE, sole=0xD9C7A3),
        on_head=(hair.Bob(0x2A2530),),
        on_body=(neckwear.Neckerchief(0x35B5B0),),
        wheelchair=0x2E7FD0,
    ),
    "grandmother": Look(
        1.58,
        _FULL,
        _FAIR,
        Face(0x5583A8, 0xA59C96, nose=0.95, eyes=0.94, grin=0.0, lips=0.6, lashes=True, lined=True),
        Top(0x9B6FB8, neckband=_CREAM, hem_y=0.86, puff=0.003),
        Legwear(0x2F6470, 0.15, room=0.016, trim=0x2F6470),
        Shoes(0x7C2F3A, sole=0x4A3526, laces=None),
        on_head=(hair.Bun(_SILVER), hats.Glasses(0xA8324A)),
        on_body=(
            details.OpenFront(_CREAM, 0x875CA6, 1.22, 0.018),
            details.Buttons(_CREAM, 0.96, 1.17, 4),
        ),
    ),
    "grandfather": Look(
        1.73,
        Build(waist=1.14, hips=1.03, belly=0.02),
        _DEEP,
        Face(
            brows=0xA9A7A8,
            jaw=1.05,
            nose_width=1.2,
            eyes=0.94,
            brow_weight=1.2,
            grin=0.8,
            lined=True,
        ),
        Top(0xB9803A, neckband=0xBFD9EE, hem_y=0.87),
        Legwear(0x4B5560, room=0.012),
        Shoes(_LEATHER, sole=0x3A2B22, laces=0x3A2B22),
        on_head=(hair.Cropped(0x9C9EA6), hair.Moustache(0x9A9898), hats.Glasses(0x2B2324)),
        on_body=(
            details.OpenFront(0xBFD9EE, 0x9E692C),
            neckwear.Collar(0xBFD9EE),
            details.Buttons(0x4A3526, 1.02, 1.11, 2),
            details.Patch(0xA87232, 0.1, 0.97, 0.08, 0.08),
            details.Patch(0xA87232, -0.1, 0.97, 0.08, 0.08),
        ),
    ),
    "doctor": Look(
        1.65,
        Build(shoulders=0.93, waist=0.98, hips=1.02, limbs=0.94, bust=0.016),
        _TAN,
        Face(
            brows=_BLACK_HAIR,
            jaw=0.94,
            nose_width=0.88,
            eyes=1.04,
            grin=0.7,
            lips=0.6,
            lashes=True,
            ears=False,
        ),
        Top(_WHITE, _WHITE, hem_y=0.82, puff=0.003),
        Legwear(0x2A9A9A, room=0.013),
        Shoes(0x2B3A55, laces=None),
        on_head=(hats.Headscarf(0xA83A68),),
        on_body=(
            neckwear.Drape(0xA83A68),
            details.OpenFront(0x2A9A9A, 0xE6E8EA),
            details.Buttons(0xAAB2BC, 0.95, 1.11, 3),
            details.Patch(0x3C8FD8, 0.1, 1.24, 0.045, 0.03),
        ),
    ),
    "chef": Look(
        1.75,
        _STOUT,
        _ROSY,
        Face(
            brows=_DARK_HAIR,
            jaw=1.16,
            nose=1.15,
            nose_width=1.12,
            eyes=0.94,
            brow_weight=1.3,
            lips=0.1,
        ),
        Top(_WHITE, cuff_y=THREE_QUARTER),
        Legwear(0x4B5560, room=0.01),
        Shoes(_INK, sole=0x8A6A45, laces=None),
        on_head=(hair.Cropped(_DARK_HAIR), hair.Moustache(_DARK_HAIR), hats.Toque(_WHITE)),
        on_body=(
            neckwear.Neckerchief(0xD9352F),
            details.Buttons(_INK, 1.1, 1.29, 3, (-0.06, 0.06)),
            details.Apron(0x2F4E86),
        ),
    ),
    "gardener": Look(
        1.84,
        _BROAD,
        _TAN,
        Face(brows=_DARK_HAIR, jaw=1.1, nose=1.1, eyes=0.95, brow_weight=1.3, grin=0.8, lips=0.1),
        Top(0x6F9BC9, cuff_y=THREE_QUARTER),
        Legwear(0x5A4A3A, 0.26, room=0.008),
        Shoes(0x2F6B45, sole=0x2B2B30, laces=None, boot_y=0.3),
        on_head=(hair.Cropped(_DARK_HAIR), hair.Beard(_DARK_HAIR), hats.SunHat(0xE6C77E, 0x2F6B45)),
        on_body=(
            neckwear.Collar(0x86AFD8),
            details.Apron(0x4F8A4A, bib=True),
            details.Patch(0x3F753C, 0.0, 1.17, 0.11, 0.08, lift=0.012),
        ),
    ),
    "runner": Look(
        1.75,
        Build(shoulders=0.94, waist=0.86, hips=0.98, limbs=0.94, bust=0.016),
        _DEEP,
        Face(brows=0x1C1616, jaw=0.95, nose=0.82, nose_width=1.1, eyes=1.03, lips=0.7, lashes=True),
        Top(0x1FB8C4, _WHITE, cuff_y=SHORT + 0.03, hem_y=0.93, neck_dip=0.036),
        Legwear(0x39306B, CROPPED + 0.08, room=0.002, trim=0xFF6F61, socks=_WHITE),
        Shoes(0xFF6F61),
        on_head=(hair.Curls(_BLACK_HAIR),),
        on_body=(
            details.Leaf(_WHITE, 0.0, 1.22, 0.13, BACK),
            details.Leaf(_WHITE, 0.07, 1.3, 0.045),
        ),
    ),
    "student": Look(
        1.66,
        Build(shoulders=0.96, waist=0.98, hips=0.93, limbs=0.92, head=1.06),
        _FAIR,
        Face(0x6A8CA0, 0x9A7238, nose=0.92, nose_width=0.92, grin=0.0, lips=0.15),
        Top(0x5560C8, puff=0.007, hem_y=0.88),
        Legwear(0x33383F),
        Shoes(0xD9352F),
        on_head=(hair.Tousled(0xD9AE5C), hats.Cap(0xF08A2E, _INK)),
        on_body=(neckwear.Hood(0x4A54B4, _WHITE), details.Patch(0x4A54B4, 0.0, 1.0, 0.18, 0.1)),
    ),
}
