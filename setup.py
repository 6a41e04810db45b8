"""Builds the wheel, in which the checkout's three packages nest under `fewcast`."""

import re
from pathlib import Path

from setuptools import find_namespace_packages, setup
from setuptools.command.build_py import build_py

PACKAGES = ("engine", "datasets", "pages")


class Nested(build_py):
    """Makes the imports between the packages follow them, so that an installed Fewcast has one copy of each."""

    def run(self) -> None:
        super().run()
        for path in Path(self.build_lib, "fewcast").rglob("*.py"):
            source = path.read_text("utf-8")
            nested = re.sub(rf"^( *from )(?=({'|'.join(PACKAGES)})[. ])", r"\1fewcast.", source, flags=re.MULTILINE)
            path.write_text(nested, "utf-8")


found = find_namespace_packages(include=[f"{name}*" for name in PACKAGES])
setup(packages=["fewcast", *(f"fewcast.{name}" for name in found)], cmdclass={"build_py": Nested})
