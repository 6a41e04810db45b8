"""The structural model, and Recommended, which is built on it."""
