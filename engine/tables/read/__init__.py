"""Bytes to a table: a format gives lines, the layout a grid of text, and the values a table."""
