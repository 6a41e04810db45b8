"""The command as a process: what it loads, and how it ends when cut short."""

import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from samples import DATASETS, ROOT

COMMAND = [sys.executable, "-m", "engine"]
SLEEPERS = """
import time
from engine.groups.fanout import fan_out
for _ in fan_out(time.sleep, [(1,), (1,), (600,), (600,)], workers=2, slow=True):
    print(flush=True)
"""


def test_workers_end_with_a_run_that_is_killed():
    with subprocess.Popen([sys.executable, "-c", SLEEPERS], cwd=ROOT, stdout=subprocess.PIPE) as run:
        run.stdout.readline()
        left = psutil.Process(run.pid).children(recursive=True)
        run.kill()
    assert len(left) >= 2
    for _ in range(600):
        if not (left := [each for each in left if each.is_running() and each.status() != psutil.STATUS_ZOMBIE]):
            return
        time.sleep(0.1)
    for each in left:
        each.kill()
    pytest.fail("workers outlived the run")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_output_is_one_message():
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run(
            [*COMMAND, "read", DATASETS / "sediment.csv"], cwd=ROOT, stdout=full, stderr=subprocess.PIPE
        )
    assert (ended.returncode, ended.stderr) == (1, b"The output can't be written: No space left on device\n")


@pytest.mark.parametrize("arguments", [["--help"], ["read", DATASETS / "sediment.csv"]])
def test_reading_and_help_load_no_models(arguments):
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments], cwd=ROOT, capture_output=True, check=True
    ).stderr
    assert not {b"numba", b"scipy", b"pandas", b"plotly"} & set(imports.split())
