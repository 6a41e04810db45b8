"""`fewcast compile`: the numerical routines, ahead of need."""

import argparse

from ...comparing.warmup import warm_up


def declare(command: argparse.ArgumentParser) -> None:
    """It has no options."""


def run(options: argparse.Namespace) -> None:
    warm_up()
