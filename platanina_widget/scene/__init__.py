"""From a view to where each card lies and how it looks, for the canvas and for SVG."""
