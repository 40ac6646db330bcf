"""The compiled half of the fair player: listing plans, rolling them out, and choosing one."""
