"""The cache of compiled code, seen from copies of the engine in fresh processes."""

import os
import shutil
import subprocess
import sys

import pytest
from samples import ROOT

from engine.numerics import jit

PROGRAM = """
from {}.numerics.functions import tanh
assert round(tanh(0.5), 6) == 0.462117
print(sum(tanh.stats.cache_hits.values()))
"""


@pytest.fixture
def hits(tmp_path):
    shutil.copytree(ROOT / "engine", tmp_path / "fewcast/engine", copy_function=shutil.copy)

    def run(package, folder, cache=tmp_path / "cache"):
        command, environment = (
            [sys.executable, "-c", PROGRAM.format(package)],
            {**os.environ, "NUMBA_CACHE_DIR": str(cache)},
        )
        return int(subprocess.check_output(command, cwd=folder, env=environment))

    return run


def test_one_compile_serves_both_names_whatever_the_files_times_until_a_kernel_changes(hits, tmp_path):
    assert hits("engine", ROOT) == 0
    assert hits("fewcast.engine", tmp_path) == 1
    with (tmp_path / "fewcast/engine/numerics/sorting.py").open("a") as source:
        source.write("# changed\n")
    assert hits("fewcast.engine", tmp_path) == 0


def test_it_runs_where_nothing_can_be_written(hits, tmp_path):
    (tmp_path / "file").touch()
    assert hits("engine", ROOT, tmp_path / "file/cache") == 0


def test_only_idle_folders_of_its_own_are_pruned(tmp_path, monkeypatch):
    names = {"0" * 16: 0, "1" * 16: 0, "2" * 16: None, "another-programs": 0}
    for name, time in names.items():
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, None if time is None else (time, time))
    monkeypatch.setattr(jit, "CACHE", tmp_path / ("0" * 16))
    jit.prune_cache()
    assert {folder.name for folder in tmp_path.iterdir()} == names.keys() - {"1" * 16}
