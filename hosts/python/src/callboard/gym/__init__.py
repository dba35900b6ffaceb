"""Gymnasium environments, for learning to direct a story or to play one.

Importing this registers `callboard/Director-v0` and `callboard/Player-v0`, each of which takes a `story`.
"""

import gymnasium

from callboard.gym.director import DirectorEnv, DirectorSeat
from callboard.gym.explorer import Explorer
from callboard.gym.player import PlayerEnv

__all__ = ["DirectorEnv", "DirectorSeat", "Explorer", "PlayerEnv"]

gymnasium.register("callboard/Director-v0", entry_point="callboard.gym:DirectorEnv")
gymnasium.register("callboard/Player-v0", entry_point="callboard.gym:PlayerEnv")
