"""Proving a loss without searching the positions, by refuting an easier game."""
