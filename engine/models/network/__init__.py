"""The BP and PSO-BP networks."""
