"""How games differ: in words, and on one deck played in all of them at once."""
