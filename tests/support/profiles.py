"""Two small ICC profiles, built here so that the tests need nobody's files."""

import struct
from itertools import product

D50 = (0.9642, 1.0, 0.8249)


def _fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def _xyz(*numbers):
    return b"XYZ \0\0\0\0" + _fixed(*numbers)


def _profile(kinds, tags):
    tags = {b"wtpt": _xyz(*D50), **tags}
    start, table, data = 132 + 12 * len(tags), b"", b""
    for name, tag in tags.items():
        table += name + struct.pack(">II", start + len(data), len(tag))
        data += tag + bytes(-len(tag) % 4)
    header = struct.pack(">I4xI12s12x4s28x12s48x", start + len(data), 0x02100000, kinds, b"acsp", _fixed(*D50))
    return header + struct.pack(">I", len(tags)) + table + data


def display_p3():
    curve = b"para\0\0\0\0\0\3\0\0" + _fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
    primaries = {
        b"rXYZ": _xyz(0.51512, 0.24120, -0.00105),
        b"gXYZ": _xyz(0.29198, 0.69225, 0.04189),
        b"bXYZ": _xyz(0.15710, 0.06657, 0.78407),
    }
    return _profile(b"mntrRGB XYZ ", primaries | dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), curve))


def press():
    """CMYK, in which cyan with yellow prints as L*a*b* 50, -40, 25: a leaf's green, sRGB 39, 135, 74."""
    corners = {(0, 0, 0, 0): (100, 0, 0), (1, 0, 1, 0): (50, -40, 25)}
    labs = (corners.get(inks, (0, 0, 0)) for inks in product((0, 1), repeat=4))
    grid = b"".join(bytes((round(light * 2.55), a + 128, b + 128)) for light, a, b in labs)
    straight, identity = bytes(range(256)), _fixed(1, 0, 0, 0, 1, 0, 0, 0, 1)
    return _profile(b"prtrCMYKLab ", {b"A2B0": b"mft1\0\0\0\0\4\3\2\0" + identity + straight * 4 + grid + straight * 3})
