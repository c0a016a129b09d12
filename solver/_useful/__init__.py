"""Useful moves, found in plain Python from what the player has seen."""
