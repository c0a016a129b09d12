"""Reviews, puzzles, fair hints, and boards that anyone can check."""
