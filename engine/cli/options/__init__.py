"""The command line's options by topic, each with the value that it describes."""
