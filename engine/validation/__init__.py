"""What is tested on which rows, how it scores, and the verdict."""
