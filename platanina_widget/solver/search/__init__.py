"""The compiled search. Importing any module of this folder imports Numba."""
