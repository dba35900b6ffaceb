"""A story director and multi-agent drama engine.

>>> drama = Drama("haunt-scene", seed=1)
>>> events = drama.step(120)["events"]

`callboard.protocol` has the type of every result and event, and `callboard.gym` has Gymnasium environments.
"""

from callboard._drama import Drama
from callboard._lab import Lab
from callboard._messages import CallboardError, ProtocolError, StoryError

__all__ = ["CallboardError", "Drama", "Lab", "ProtocolError", "StoryError"]
