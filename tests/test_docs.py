"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from engine.cli import main

ROOT = Path(__file__).parents[1]
PROGRAMS = (ROOT / "docs/programs.md").read_text("utf-8")


@pytest.mark.parametrize(
    "example", re.findall(r"```python\n(.*?)```", PROGRAMS, re.DOTALL), ids=["compare", "analyse", "own"]
)
def test_python_examples(example, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(example.replace("fewcast.engine", "engine"), {})
    assert re.search("backtest|回测", capsys.readouterr().out)


@pytest.mark.parametrize("command", re.findall(r"^fewcast (compare .*)", PROGRAMS.replace("\\\n", ""), re.MULTILINE))
def test_command_examples(command, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert main([word.replace("datasets", str(ROOT / "datasets")) for word in shlex.split(command)]) == 0


def test_links():
    for page in (*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!http|#|url)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
