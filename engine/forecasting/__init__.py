"""Scenarios, projected drivers, ranges and totals."""
