"""How a sheet is laid out for people: its digits, its columns, and as text or HTML."""
