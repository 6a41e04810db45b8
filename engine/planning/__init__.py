"""The plan: each sector's demand as activity × quota, with the statistical forecast as its check."""
