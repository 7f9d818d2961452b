"""The lexer, and the values of numbers."""

import math

import pytest

from shaderun.files import decode_source
from shaderun.hlsl.parser.tokens import read_number, tokenize


def words(data):
    return " ".join(token.text for token in tokenize(decode_source("a", data).whole))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a+++b<<=c", "a ++ + b <<= c"),
        ("1.0.xxx 1.xx 2.f 1.e-3h .5", "1.0 . xxx 1 . xx 2.f 1.e-3h .5"),
        ("a/*//*/b//*\nc", "a b c"),
        ('"//" x', '"//" x'),
        ("na\\\nme + \\  \n1", "name + 1"),
        ("a // goes on \\\nb\nc", "a c"),
        ("a\u00a0b\ufeffc\u3000d\u200b", "a b c d"),
        ("a\r\nb // c\rd", "a b d"),
    ],
)
def test_text_is_cut_into_tokens(text, expected):
    assert words(text.encode()) == expected


def test_a_shift_jis_comment_that_ends_in_a_backslash_byte_continues_no_line():
    comment = "// 表".encode("shift_jis")
    assert comment.endswith(b"\\")
    assert words(comment + b"\nkept") == "kept"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0", (0, "")),
        ("017", (15, "")),
        ("0xFfU", (255, "u")),
        ("1f", (1.0, "f")),
        ("1e2", (100.0, "")),
        ("00.5H", (0.5, "h")),
        ("1.#INF", (math.inf, "")),
        ("09", None),
        ("1.0u", None),
        ("2D", None),
        ("9" * 5000, None),
    ],
    ids=lambda value: str(value)[:12],
)
def test_numbers_have_a_value_and_a_suffix(text, expected):
    assert repr(read_number(text)) == repr(expected)
