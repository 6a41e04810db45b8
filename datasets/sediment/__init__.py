"""The basin sediment study."""
