"""A module for each command, with `declare` for its options and `run`. Only the one asked for is loaded."""
