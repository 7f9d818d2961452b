"""Binary assets, against a writer that follows the same layout."""

import random
import struct

import pytest

from shaderun.unity.project.binary_assets import read_object

GUID = "0123456789abcdef0123456789abcdef"
FLOAT, STRING, NAME = (1 << 31 | offset for offset in (161, 840, 427))
# Depth, whether it is an array, type, name, size, and whether it ends aligned.
FIELDS = [
    (0, 0, "Material", "Base", -1, 0),
    (1, 0, STRING, NAME, -1, 0),
    (2, 1, "Array", "Array", -1, 1),
    (3, 0, "int", "size", 4, 0),
    (3, 0, "char", "data", 1, 0),
    (1, 0, "PPtr<Shader>", "m_Shader", 12, 0),
    (2, 0, "int", "m_FileID", 4, 0),
    (2, 0, "SInt64", "m_PathID", 8, 0),
    (1, 0, FLOAT, "amount", 4, 0),
]


def asset(version):
    text, rows = bytearray(), b""

    def offset(name):
        if isinstance(name, int):
            return name
        text.extend(name.encode() + b"\0")
        return len(text) - len(name) - 1

    for depth, is_array, kind, name, size, aligned in FIELDS:
        row = (1, depth, is_array, offset(kind), offset(name), size, 0, 0x4000 * aligned)
        rows += struct.pack("<HBBIIiii", *row) + bytes(8 * (version >= 19))
    large = version >= 22
    header = struct.pack(">4I4x", 0, 0, version, 0 if large else 1024)
    header += struct.pack(">4x8xQ8x", 1024) if large else b""
    types = struct.pack("<Ii", 1, 21) + bytes(3 * (version >= 17) + 16)
    types += struct.pack("<II", len(FIELDS), len(text)) + rows + text + bytes(4 * (version >= 21))
    data = header + b"2019.4\0" + struct.pack("<i?", 0, True) + types + struct.pack("<I", 1)
    data += bytes(-len(data) % 4) + struct.pack("<qQII" if large else "<qIII", 1, 0, 0, 0)
    if version == 15:
        data = data[:-4] + struct.pack("<i5x", 21)
    guid = bytes.fromhex(GUID[::-1])[::-1]
    data += struct.pack("<II", 0, 1) + b"\0" + guid + bytes(5)
    return data.ljust(1024, b"\0") + struct.pack("<I5s3xiqf", 5, b"Stone", 1, 46, 0.5)


@pytest.mark.parametrize("version", [15, 17, 21, 22])
def test_fields_are_read_by_the_type_tree(version):
    expected = {"m_Name": "Stone", "m_Shader": {"fileID": 46, "guid": GUID}, "amount": 0.5}
    assert read_object(asset(version), 21) == expected


def test_damage_is_a_value_error_or_harmless():
    chance, failures = random.Random(2), 0
    for _ in range(2000):
        data = bytearray(asset(21))
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            read_object(bytes(data[: chance.choice([None, chance.randrange(len(data))])]), 21)
        except ValueError:
            failures += 1
    assert 1000 < failures < 2000
