"""Global searches that the papers use to set weights and penalties."""
