"""Run a sample of the cases of a slow test, unless pytest is given --all-cases.

@pytest.mark.sweep(keep=2)      two of its cases, evenly spaced
@pytest.mark.sweep(keep=0)      none: for a large input, where quicker tests cover the same code

A test that takes the fixture `all_cases` does more of its own work under that option.
"""

from collections import defaultdict

import pytest


def pytest_addoption(parser):
    parser.addoption("--all-cases", action="store_true", help="run every case of each sweep")


def pytest_configure(config):
    config.addinivalue_line("markers", "sweep(keep): run only so many cases, without --all-cases")


@pytest.fixture(scope="session")
def all_cases(pytestconfig):
    return pytestconfig.getoption("--all-cases")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("--all-cases"):
        return
    sweeps = defaultdict(list)
    for item in items:
        if item.get_closest_marker("sweep"):
            sweeps[item.function].append(item)

    left_out = []
    for cases in sweeps.values():
        keep = cases[0].get_closest_marker("sweep").kwargs["keep"]
        kept = {count * len(cases) // keep for count in range(keep)}
        left_out += [case for index, case in enumerate(cases) if index not in kept]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]
