"""Times two builds of the command on the same stories, in turn, and prints the processor time of a story second.

    python3 benches/compare.py OLD_CALLBOARD NEW_CALLBOARD OLD_HAUNT_FOLDER [CASE...]

Start-up is measured apart and taken off. The time of lent threads counts.
"""

import json
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from grow import story


class Case(NamedTuple):
    text: str | None
    """The story, or None for the folder of Haunt."""
    director: str
    seconds: int


def all_open(text: str) -> str:
    """The same plot with every point open from the start, and no ending to stop it."""
    return re.sub(r'after: "p\d+", ', "", text).replace("ending: true", "ending: false")


def with_three_roles(text: str) -> str:
    """The same plot, with three open roles in the place of the character whom each point names."""

    def recast(found: re.Match[str]) -> str:
        names = [f"{found['point']}_{number}" for number in range(3)]
        roles = ", ".join(f'"{name}": (kind: "person", prefer: "-distance(player, {name})")' for name in names)
        there = ", ".join(f'"at({name}, {found["room"]})"' for name in ["player", *names])
        return f'"{found["point"]}": ({found["after"]}roles: {{{roles}}}, when: [{there}]'

    return re.sub(r'"(?P<point>p\d+)": \((?P<after>.*?)when: \["at\(player, (?P<room>r\d+)\).*?\]', recast, text)


CASES = {
    "haunt": Case(None, "predictive", 2700),
    "haunt_timer": Case(None, "timer", 2700),
    "haunt_none": Case(None, "none", 1500),
    "cast_20": Case(story(cast=20), "predictive", 600),
    "cast_50": Case(story(cast=50), "predictive", 600),
    "cast_200": Case(story(cast=200, rooms=40), "predictive", 600),
    "live_50": Case(story(cast=50, rooms=10), "none", 2000),
    "live_500": Case(story(cast=500, rooms=100), "none", 200),
    "three_roles": Case(with_three_roles(story(cast=30)), "predictive", 300),
    "open_600": Case(all_open(story(points=600)), "predictive", 300),
    "cells_100k": Case(story(side=90), "timer", 600),
    "cells_1m": Case(story(side=288), "timer", 600),
}
# A build that would take longer than this many seconds over a case is timed on a tenth or a hundredth of it.
PATIENCE = 30.0


def timed(command: str, file: Path, director: str, seconds: float) -> tuple[float, float]:
    """The processor time of one run, and the story time at which it stopped."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    arguments = [command, "run", str(file), "--director", director, "--for", f"{seconds}s", "--json"]
    events = subprocess.run(arguments, capture_output=True, check=True, text=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return used, float(json.loads(events.splitlines()[-1])["t"])


def cost(command: str, file: Path, case: Case) -> tuple[float, float, float]:
    """The milliseconds of start-up and of a story second, and the story seconds that were played."""
    start_up = min(timed(command, file, "none", 0)[0] for _ in range(3))
    for seconds in (case.seconds / 100, case.seconds / 10, case.seconds):
        used, played = timed(command, file, case.director, seconds)
        if 10 * (used - start_up) > PATIENCE and seconds < case.seconds:
            break
    return start_up * 1e3, (used - start_up) / played * 1e3, played


def main(old: str, new: str, haunt: str, *wanted: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in wanted or CASES:
            case, file = CASES[name], Path(haunt)
            if case.text is not None:
                file = Path(folder, "story.ron")
                file.write_text(case.text, encoding="utf-8")
            for build, command in (("old", old), ("new", new)):
                start_up, second, played = cost(command, file, case)
                figures = {"start_up_ms": round(start_up), "story_second_ms": round(second, 3), "played": played}
                print(json.dumps({"case": name, "build": build, **figures}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
