"""The Python side of one playable table. Only `solitaire.py`, above, touches anywidget."""
