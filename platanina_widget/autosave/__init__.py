"""What is kept for a player without being asked: the games played by hand, and their statistics."""
