"""The trace explorer."""
