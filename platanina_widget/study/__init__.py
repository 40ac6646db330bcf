"""Comparing games: how their rules differ, and what each difference is worth."""
