"""What a frame costs through Python. docs/performance.md has the method."""

import time

import callboard

TRIES = 7
FRAMES = 3600


def seconds_to_play() -> float:
    with callboard.Drama("haunt-scene", director="none") as drama:
        start = time.process_time()
        for _ in range(FRAMES):
            drama.step(1 / 60)
            drama.frame()
        return time.process_time() - start


if __name__ == "__main__":
    print(f"a frame: {min(seconds_to_play() for _ in range(TRIES)) / FRAMES * 1e6:.0f} us")
