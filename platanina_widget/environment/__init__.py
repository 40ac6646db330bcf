"""The games as a Gymnasium environment, registered as "Platanina-v0". See docs/players.md."""

from .encoding import UNKNOWN, actions_of, as_player, encode
from .episodes import PatienceEnv

__all__ = ["UNKNOWN", "PatienceEnv", "actions_of", "as_player", "encode"]
