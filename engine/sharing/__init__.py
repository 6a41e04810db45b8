"""Analyses that travel: as links, as files, and through the store behind long links."""

FILE_MARK = b"fewcast\n"
