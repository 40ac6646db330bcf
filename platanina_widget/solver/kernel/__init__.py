"""The rules of play on a packed board, compiled by Numba. The search and the hints build on it."""
