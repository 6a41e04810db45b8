"""The tabs that only one study has."""
