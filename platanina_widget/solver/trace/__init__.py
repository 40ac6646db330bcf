"""A search, recorded event by event. schema.py declares what is recorded."""

from .trace import Trace, TraceNode

__all__ = ["Trace", "TraceNode"]
