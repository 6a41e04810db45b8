"""The choice of targets and drivers."""
