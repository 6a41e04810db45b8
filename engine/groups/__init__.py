"""The same pipeline over many series, on cores or a cluster."""
