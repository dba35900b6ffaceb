"""The examples, run as their own first lines say."""

import subprocess
import sys
from pathlib import Path

from panda3d.core import PNMImage

EXAMPLES = Path(__file__).parents[1] / "examples"
STORY = Path(__file__).parents[2] / "conformance/story"


def run(example, *arguments):
    return subprocess.check_output([sys.executable, EXAMPLES / example, *arguments], encoding="utf-8")


def test_the_lab_scores_a_learned_director_beside_ours():
    report = run("learn_director.py", STORY, "--rounds=2", "--tries=4", "--episodes=1", "--runs=1")
    assert all(director in report for director in ["timer", "predictive", "exec:"])


def test_panda3d_moves_the_bodies_through_a_whole_scene_and_renders_them(tmp_path):
    picture = tmp_path / "scene.png"
    commands = ["follow Sally"] * 3 + ["examine the register", "go to the library", "examine the body"]
    commands += ["follow Sally", "possess Sally", "go to the library", "go to the library"] * 5
    assert "ending: body_found" in run("panda_game.py", "haunt-scene", *commands, f"--picture={picture}")
    image = PNMImage(str(picture))
    pixels = [image.getXel(x, y) for x in range(0, image.getXSize(), 4) for y in range(0, image.getYSize(), 4)]
    assert any(blue > 0.5 and red < 0.7 * blue for red, _, blue in pixels), "the player is pale blue"
    assert any(red > 0.6 and blue < 0.4 * red for red, _, blue in pixels), "the cast is orange"
