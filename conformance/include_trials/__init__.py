"""Trials that run on our Unity includes and on Unity's own. ``unity_functions.py`` is the command.

A trial is a few statements of HLSL that use a function or a macro on random inputs. ``suites``
says what is tried under which keywords, ``calls`` writes the trial of a function, ``running``
gives the results, and ``stored`` keeps Unity's results for the tests.
"""
