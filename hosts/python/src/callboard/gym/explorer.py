"""A simulated player for a director to practise on."""

import json
import random
from collections import Counter

from callboard.protocol import Act, View


class Explorer:
    """Takes a share of the hints that it is given, and otherwise does whatever it has done least."""

    def __init__(self, seed: int, hints: float = 0.5) -> None:
        self._luck = random.Random(seed)
        self._hints = hints
        self._uses: Counter[str] = Counter()
        self._last_hint: float | None = None

    def __call__(self, view: View) -> Act | None:
        actions = [] if view["busy"] else view["actions"]
        hint = view["hint"]
        if hint and hint["t"] != self._last_hint:
            self._last_hint = hint["t"]
            if self._luck.random() < self._hints:
                wanted = {hint["toward"], hint["room"]}
                toward = [act for act in view["actions"] if wanted & set(act["roles"].values())]
                actions = [act] if (act := hint.get("act")) else toward
        if not actions:
            return None
        chosen = min(actions, key=lambda act: (self._uses[json.dumps(act)], self._luck.random()))
        self._uses[json.dumps(chosen)] += 1
        return chosen
