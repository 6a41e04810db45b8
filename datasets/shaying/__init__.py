"""The Shaying River study."""
