"""A real server on loopback and the browser to visit it with, for benchmarks and tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
STREAMLIT = (sys.executable, "-m", "streamlit", "run")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
IDLE = '[data-testid="stApp"][data-test-script-state="notRunning"]'


def chromium_path() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def serving(
    *flags: str,
    port: int | None = None,
    command: Sequence[str | Path] = (*STREAMLIT, "app.py"),
    cwd: Path = ROOT,
    base: str = "",
    **environment: object,
) -> Iterator[str]:
    """A fresh server, by default from this checkout. Yields its address."""
    port = port or free_port()
    server = subprocess.Popen(
        [*command, f"--server.port={port}", "--server.headless=true", *flags],
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdout=subprocess.DEVNULL,
    )
    address = f"http://localhost:{port}{base}"
    try:
        for _ in range(600):
            assert server.poll() is None, "the server stopped"
            try:
                urllib.request.urlopen(f"{address}/_stcore/health", timeout=5).close()
                break
            except OSError:
                time.sleep(0.1)
        yield address
    finally:
        server.terminate()
        server.wait()
