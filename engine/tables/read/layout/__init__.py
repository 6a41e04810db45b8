"""Lines of cells to a grid: the data, free of what surrounds them."""
