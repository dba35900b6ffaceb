"""A player in Python: it goes where some hints point, and otherwise does what it has done least.

callboard eval haunt-scene --directors timer --players "explorer,exec:python3 examples/player.py"
"""

import json
import os
import random
import sys
from collections import Counter
from typing import Any

PAUSE = 4.0  # seconds between looks at the world


def call(method: str, **params: object) -> Any:
    """Sends one request on standard output, and reads its result from standard input."""
    print(json.dumps({"jsonrpc": "2.0", "id": 0, "method": method, "params": params}), flush=True)
    reply = json.loads(sys.stdin.readline())
    if "error" in reply:
        sys.exit(f"{method}: {reply['error']['message']}")
    return reply["result"]


def main() -> None:
    # All its luck comes from the run's seed, so that the run can be played again.
    luck = random.Random(int(os.environ["CALLBOARD_SEED"]))
    hints = float(os.environ["CALLBOARD_HINTS"])
    uses: Counter[str] = Counter()
    last_hint = None
    while not call("step", seconds=PAUSE)["ended"]:
        view = call("view")
        hint, actions = view["hint"], [] if view["busy"] else view["actions"]
        if hint and hint["t"] != last_hint:
            last_hint = hint["t"]
            if luck.random() < hints:
                wanted = {hint["toward"], hint["room"]}
                actions = [it for it in view["actions"] if wanted & set(it["roles"].values())]
        if actions:
            action = min(actions, key=lambda it: (uses[json.dumps(it)], luck.random()))
            uses[json.dumps(action)] += 1
            call("act", **action)


if __name__ == "__main__":
    main()
