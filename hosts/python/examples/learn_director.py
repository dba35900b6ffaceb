"""Learns a director by the cross-entropy method, and has the lab score it beside Callboard's own.

python learn_director.py haunt-scene

The lab is the `callboard` command, which must be on the path. It scores on its own players and seeds, which the
learning never met.
"""

import argparse
import shlex
import subprocess
import sys

import numpy as np
from numpy.typing import NDArray

import callboard
from callboard.gym import DirectorEnv, DirectorSeat

BEAT = 3.0
Weights = NDArray[np.float64]


def choose(weights: Weights, observation: NDArray[np.float32]) -> int:
    """Gives the available direction with the highest score, if that is above zero."""
    scores = (observation @ weights) * observation[:, 0]
    return int(np.argmax([0, *scores]))


def total_reward(env: DirectorEnv, weights: Weights, seed: int) -> float:
    observation, _ = env.reset(seed=seed)
    total, is_over = 0.0, False
    while not is_over:
        observation, reward, ended, truncated, _ = env.step(np.int64(choose(weights, observation)))
        total += reward
        is_over = ended or truncated
    return total


def learn(story: str, rounds: int, tries: int, episodes: int) -> Weights:
    env = DirectorEnv(story, beat=BEAT)
    luck = np.random.default_rng(1)
    mean, spread = np.zeros(len(DirectorSeat.COLUMNS)), np.ones(len(DirectorSeat.COLUMNS))
    for number in range(rounds):
        tried = luck.normal(mean, spread, (tries, len(mean)))
        seeds = range(number * episodes, (number + 1) * episodes)
        rewards = [np.mean([total_reward(env, weights, seed) for seed in seeds]) for weights in tried]
        best = tried[np.argsort(rewards)[-max(1, tries // 4) :]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.05
        print(f"round {number + 1}: mean reward {np.mean(rewards):.1f}", file=sys.stderr)
    return mean


def direct_in_lab(weights: Weights) -> None:
    lab = callboard.Lab()
    seat = DirectorSeat(lab)
    while not lab.step(BEAT)["ended"]:
        seat.act(choose(weights, seat.observe()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("story", nargs="?", default="haunt-scene")
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--tries", type=int, default=20, help="sets of weights in a round")
    parser.add_argument("--episodes", type=int, default=4, help="for each of those")
    parser.add_argument("--runs", default="5", help="in the lab, for each director and player")
    parser.add_argument("--weights", help="direct for the lab with these, and learn nothing")
    arguments = parser.parse_args()
    if arguments.weights:
        direct_in_lab(np.array(arguments.weights.split(":"), np.float64))
        return
    weights = learn(arguments.story, arguments.rounds, arguments.tries, arguments.episodes)
    learned = shlex.join([sys.executable, sys.argv[0], "--weights=" + ":".join(f"{it:.2f}" for it in weights)])
    directors = f"timer,predictive,exec:{learned}"
    lab = ["callboard", "eval", arguments.story, "--directors", directors, "--runs", arguments.runs, "--timeout", "1m"]
    sys.exit(subprocess.run(lab, check=False).returncode)


if __name__ == "__main__":
    main()
