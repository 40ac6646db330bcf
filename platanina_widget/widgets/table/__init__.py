"""The playable table. `model.Table` owns its state, and only widget.py touches anywidget."""
