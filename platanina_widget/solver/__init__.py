"""Solvers, and what they return."""
