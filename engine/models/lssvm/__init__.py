"""Least-squares support vector machines."""
