"""One table's controls, results and tabs."""
