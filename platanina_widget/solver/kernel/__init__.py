"""The rules of play on a packed board, in compiled code. The search and the hints build on it."""
