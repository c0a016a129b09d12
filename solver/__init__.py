"""Solvers for Golf and Klondike: verdicts, par and levels. No Django."""
