"""Named solvers on the same positions: under limits, with their answers checked, and ranked."""
