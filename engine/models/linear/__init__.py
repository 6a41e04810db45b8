"""Regression: ordinary, ridge and partial least squares."""
