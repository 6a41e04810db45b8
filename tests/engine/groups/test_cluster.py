"""A real Dask scheduler and two workers, on loopback."""

import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from samples import random_table

from benchmarks.pages.server import ROOT, free_port
from engine import Analysis, InputError, Target, compare_groups
from engine.groups import cluster, comparison as groups

ANALYSIS = Analysis((Target("y"),), models=("ridge", "pls", "gm11", "pso_bp"), seed=2)
TABLES = {str(seed): random_table(seed, rows=2 if seed == 5 else 16) for seed in range(24)}
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    """Starts one of Dask's programs, and ends it after the test."""
    pytest.importorskip("distributed")
    with ExitStack() as stack:

        def start(*arguments, cwd=ROOT):
            command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, cwd=cwd, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        yield start


def start_cluster(dask, tmp_path, count, cwd=ROOT):
    from distributed import Client

    port = free_port()
    address, scheduler = f"tcp://127.0.0.1:{port}", dask("scheduler", "--port", port)
    options = ["--no-nanny", "--nthreads", 1, "--local-directory", tmp_path]
    workers = [dask("worker", address, *options, cwd=cwd) for _ in range(count)]
    with Client(address, timeout=120, set_as_default=False) as client:
        client.wait_for_workers(count, timeout=120)
    return address, scheduler, workers


def stopping(process):
    return lambda progress: round(progress.share * len(TABLES)) == 3 and process.kill()


def test_results_are_the_same_on_a_cluster_even_if_a_worker_is_stopped(dask, tmp_path, monkeypatch):
    address, scheduler, workers = start_cluster(dask, tmp_path, 2)
    expected = compare_groups(TABLES, ANALYSIS, jobs=1).to_dict()
    assert expected["5"]["status"] == "skipped"
    # Nothing may run in this process from here on.
    monkeypatch.setattr(groups, "run", None)
    assert compare_groups(TABLES, ANALYSIS, scheduler=address).to_dict() == expected
    assert compare_groups(TABLES, ANALYSIS, scheduler=address, progress=stopping(workers[0])).to_dict() == expected
    assert workers[0].poll() is not None

    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 2)
    with pytest.raises(InputError, match="was lost"):
        compare_groups(TABLES, ANALYSIS, scheduler=address, progress=stopping(scheduler))


def test_a_cluster_without_workers_or_without_fewcast_is_refused(dask, tmp_path, monkeypatch):
    address, _, workers = start_cluster(dask, tmp_path, 1, cwd=tmp_path)
    with pytest.raises(InputError, match="every worker need Fewcast"):
        compare_groups(TABLES, ANALYSIS, scheduler=address)
    workers[0].terminate()
    workers[0].wait()
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 1)
    with pytest.raises(InputError, match="has no workers"):
        compare_groups(TABLES, ANALYSIS, scheduler=address)


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(InputError, match=f"No Dask scheduler answers at {address}"):
            compare_groups(TABLES, ANALYSIS, scheduler=address)


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"fewcast\[cluster\]"):
        compare_groups(TABLES, ANALYSIS, scheduler="unused")
