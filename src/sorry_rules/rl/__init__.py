"""Sorry! as an environment for reinforcement learning.

`pettingzoo.py` and `openspiel.py` adapt the game to those two libraries, and each needs the extra
of the same name. `encoding.py` defines the actions and observations that both use.
"""
