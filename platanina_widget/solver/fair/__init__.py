"""Playing from what a player knows: hints, and the fair player."""
