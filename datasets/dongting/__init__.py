"""The Dongting Lake study."""
