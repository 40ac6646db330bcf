"""Exercises with proved answers."""
