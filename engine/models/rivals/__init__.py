"""The usual rivals, from statsmodels and scikit-learn. Those are slow to import, so only a fit does it."""
