"""Casual play with no signal: deals are lent to a player's devices, and their games come back."""
