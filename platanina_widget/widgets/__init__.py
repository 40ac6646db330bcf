"""The widgets: the only code that knows of Jupyter."""
