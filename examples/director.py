"""A director in Python: the gentlest direction first, and stronger ones as time runs short.

callboard eval haunt-scene --directors "timer,exec:python3 examples/director.py"
"""

import json
import sys
from typing import Any

BEAT = 3.0  # seconds between looks at the story
LEAD = 45.0  # the slack at which it begins to direct, in seconds
MARGIN = 10.0  # the slack by which it will do anything
RISK = 0.25  # the least risk that is worth a direction, before then


def call(method: str, **params: object) -> Any:
    """Sends one request on standard output, and reads its result from standard input."""
    print(json.dumps({"jsonrpc": "2.0", "id": 0, "method": method, "params": params}), flush=True)
    reply = json.loads(sys.stdin.readline())
    if "error" in reply:
        sys.exit(f"{method}: {reply['error']['message']}")
    return reply["result"]


def is_due(candidate: dict[str, Any]) -> bool:
    """Whether time is short enough to pay for it, and nothing as strong is under way."""
    if candidate["slack"] is None:
        return False
    affordable = min(1.0, (LEAD - candidate["slack"]) / (LEAD - MARGIN))
    return bool((candidate["pressure"] or 0.0) < candidate["intrusiveness"] <= affordable)


def main() -> None:
    while not call("step", seconds=BEAT)["ended"]:
        due = [candidate for candidate in call("candidates")["candidates"] if is_due(candidate)]
        if not due:
            continue
        risks = {outlook["point"]: outlook["risk"] for outlook in call("forecast")["points"]}
        needed = [it for it in due if it["slack"] <= MARGIN or risks.get(it["point"], 1.0) >= RISK]
        if needed:
            choice = min(needed, key=lambda it: (it["slack"], it["intrusiveness"]))
            call("give", id=choice["id"], point=choice["point"], helps=choice["helps"])


if __name__ == "__main__":
    main()
