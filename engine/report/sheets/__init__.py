"""Tables and sentences, for pages, the terminal and exports alike."""
