"""The example director and the example player, in real experiments."""

import json
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

DIRECTOR = f"exec:{shlex.quote(sys.executable)} examples/director.py"
PLAYER = f"exec:{shlex.quote(sys.executable)} examples/player.py"


def experiment(callboard: str, desk: Path, *flags: str) -> Any:
    command = [callboard, "eval", "ferry.ron", "--runs", "3", "--for", "8m", "--timeout", "2m", "--json", *flags]
    return json.loads(subprocess.run(command, cwd=desk, stdout=subprocess.PIPE, check=True).stdout)


def test_the_director_gets_an_idler_to_the_end_in_time(callboard: str, desk: Path) -> None:
    alone, directed = experiment(callboard, desk, "--directors", f"none,{DIRECTOR}", "--players", "idler")["cells"]
    assert directed["completion"]["mean"] == 1
    assert directed["violations"]["mean"] < alone["violations"]["mean"]
    assert directed["intrusiveness"]["mean"] > 0


def test_the_player_needs_less_direction_when_it_takes_hints(callboard: str, desk: Path) -> None:
    def cost(hints: str) -> float:
        results = experiment(callboard, desk, "--directors", "timer", "--players", PLAYER, "--hints", hints)
        return results["cells"][0]["intrusiveness"]["mean"]

    assert cost("1") < cost("0")


def test_the_two_together_give_the_same_results_every_time(callboard: str, desk: Path) -> None:
    one, other = (experiment(callboard, desk, "--directors", DIRECTOR, "--players", PLAYER, "--jobs", n) for n in "12")
    assert one == other
    assert one["cells"][0]["completion"]["mean"] == 1
