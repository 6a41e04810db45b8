"""The pipeline for one table: it validates every model, and then forecasts."""
