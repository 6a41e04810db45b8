"""The plan: its first screen, its tab and its editors."""
