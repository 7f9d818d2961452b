"""Catches the error that a test expects."""

import pytest

from shaderun.diagnostics import Error


def first_error(action, *arguments):
    with pytest.raises(Error) as caught:
        action(*arguments)
    return caught.value.diagnostics[0]
