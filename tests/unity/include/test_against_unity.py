"""Our includes and procedural sky against stored results of Unity's own.

After a change to the trials, store the results again:

    python -m conformance.unity_functions BUILTIN/CGIncludes --store
"""

import pytest

from conformance.include_trials import stored
from conformance.include_trials.suites import SUITES


@pytest.mark.parametrize("variant", stored.load_variants(), ids=lambda each: each.name)
def test_a_variant_gives_unitys_results(variant):
    assert variant.results, "this variant has no stored results"
    faults = variant.faults()
    assert not faults, "\n".join(faults)


def test_the_stored_results_are_of_the_present_variants_and_written_trials():
    results = stored.load()
    variants = {(name, keywords) for name, suite in SUITES.items() for keywords in suite.variants}
    assert {(each.suite, each.keywords) for each in results} == variants
    written = {(name, trial) for name, suite in SUITES.items() for trial in suite.written}
    assert written <= {(each.suite, each.trial) for each in results}
