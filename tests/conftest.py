import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data beside the checkout, which may not be redistributed."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs ../shared, the reference data that is not part of this repository")
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI nothing skips, except for want of ../shared."""
    report = yield
    if report.skipped and os.environ.get("CI") and "../shared" not in str(report.longrepr):
        report.outcome = "failed"
    return report
