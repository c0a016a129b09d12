"""Judging play on what the player had seen: deal the unseen cards many ways, and solve each.

Everything here is deterministic and needs no Django. docs/coach.md says what it gets wrong.
"""
