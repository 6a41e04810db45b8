"""Many series at a glance."""
