"""A real server and a real browser, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
IDLE = '[data-testid="stApp"][data-test-script-state="notRunning"]'


def needed(found, what):
    """Skips the test if something is missing; in CI, fails it."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(*flags, port=None, command=None, cwd=ROOT, base="", **environment):
    """A fresh server on loopback, by default from this checkout. Yields its address."""
    port = port or free_port()
    command = command or [sys.executable, "-m", "streamlit", "run", "app.py"]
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


def settle(page):
    """Wait until the page has stopped running, and fail if it raised."""
    for _ in range(2):
        page.wait_for_timeout(350)
        page.wait_for_selector(IDLE, state="attached")
    assert not page.locator('[data-testid="stException"]').count()


def visit(page, address):
    page.goto(address)
    page.wait_for_selector('h1, h3, [data-testid="stAlert"]')
    settle(page)


def upload(page, content, name="table.csv"):
    """`content` is a path or bytes."""
    if isinstance(content, Path):
        content, name = content.read_bytes(), content.name
    with page.expect_response(lambda response: "upload_file" in response.url):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        page.locator('input[type="file"]').first.set_input_files(file)
    settle(page)


def click(page, text, role="button"):
    page.get_by_role(role, name=text).first.click()
    settle(page)


def unfold(page, label):
    page.locator("summary", has_text=label).first.click()
    settle(page)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label).first
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option).first.click()
    settle(page)
    page.keyboard.press("Escape")


def enter(page, label, value):
    field = page.locator(f'input[aria-label="{label}"]').first
    field.fill(str(value))
    field.press("Enter")
    settle(page)


def cells(locator):
    """The visible rows of a grid, from the table that it keeps for screen readers."""
    rows = locator.locator('[role="grid"] tbody tr')
    rows.first.wait_for(state="attached")
    return [row.locator("td").all_text_contents() for row in rows.all()]


def scoreboard(page):
    board = page.locator(".st-key-scoreboard")
    board.scroll_into_view_if_needed()
    page.wait_for_timeout(300)
    return cells(board)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).first.click()
    return Path(started.value.path()).read_bytes()
