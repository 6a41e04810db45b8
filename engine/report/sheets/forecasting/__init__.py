"""Tables and sentences of forecasts and plans."""
