"""Our includes and procedural sky against stored results of Unity's own.

After a change to the trials, store the results again:

    python -m conformance.unity_functions BUILTIN/CGIncludes --store
"""

import pytest

from conformance.include_trials import stored
from conformance.include_trials.running import SAMPLES, differs, run
from conformance.include_trials.suites import SUITES

RESULTS = stored.load()
VARIANTS = {
    f"{name}-{index}": (name, keywords)
    for name, suite in SUITES.items()
    for index, keywords in enumerate(suite.variants)
}


@pytest.mark.parametrize(("suite", "keywords"), VARIANTS.values(), ids=VARIANTS)
def test_a_variant_gives_unitys_results(suite, keywords):
    expected = [each for each in RESULTS if (each.suite, each.keywords) == (suite, keywords)]
    assert expected, "this variant has no stored results"
    actual = run(SUITES[suite].library(keywords), [each.trial for each in expected])
    wrong = [
        f"{each.trial.name}: {count} of {SAMPLES} results differ"
        for each, samples in zip(expected, actual, strict=True)
        if (count := differs(samples, each.samples).sum())
    ]
    assert not wrong, "\n".join(wrong)


def test_the_stored_results_are_of_the_present_variants_and_written_trials():
    assert {(each.suite, each.keywords) for each in RESULTS} == set(VARIANTS.values())
    written = {(name, trial) for name, suite in SUITES.items() for trial in suite.written}
    assert written <= {(each.suite, each.trial) for each in RESULTS}
