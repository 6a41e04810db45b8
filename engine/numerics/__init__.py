"""Numba's set-up, folds, global searches and hand-tuned routines."""
