"""The grey models."""
