"""What surveys and contests share: many calls of a solver, their processes and their file."""
