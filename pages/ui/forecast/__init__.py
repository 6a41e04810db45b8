"""The forecast: its tab, its scenarios and caps, and its track record."""
