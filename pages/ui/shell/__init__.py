"""What surrounds every page, and the links that lead to it."""
