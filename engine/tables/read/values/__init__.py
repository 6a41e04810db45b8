"""A grid of text to times and numbers."""
