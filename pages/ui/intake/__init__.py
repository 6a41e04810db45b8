"""From an upload to a table."""
