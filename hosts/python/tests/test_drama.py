"""The installed package, as a program uses it."""

import copy
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import callboard

STORY = Path(__file__).parents[2] / "conformance/story"


def test_methods_and_results_are_the_protocols():
    drama = callboard.Drama(STORY, seed=3, strict=True)
    names = [method["name"].removeprefix("rpc.") for method in drama.discover()["methods"]]
    assert all(callable(getattr(drama, name)) for name in names)
    drama.set("lamps", 2)
    assert drama.get("lamps") == {"value": 2}
    assert drama.bring_on("gull", at="shore") == {"id": "gull_1"}
    drama.track(bodies=[{"id": "visitor", "x": 8.5, "y": 2.5}])
    assert {"arrival", "lit"} <= {event.get("id") for event in drama.step(120)["events"]}


def test_a_language_can_be_chosen():
    reply = callboard.Drama(STORY, language="fr").command("aller vers tower")
    assert reply["actions"] == [{"verb": "go", "roles": {"goal": "tower"}}]


def test_numpy_values_mean_what_pythons_own_do():
    def play(whole, real, truth, array):
        drama = callboard.Drama(STORY, seed=whole(3), strict=truth(True))
        drama.set("lamps", whole(2))
        drama.own("visitor", truth(True))
        drama.track(bodies=[{"id": "visitor", "x": real(8.5), "y": real(2.5)}])
        drama.command(hypotheses=array(["look"]))
        return drama.step(real(30)), drama.save()

    assert play(np.int64, np.float32, np.bool_, np.array) == play(int, float, bool, list)


def test_failures_are_exceptions():
    with pytest.raises(callboard.StoryError, match=r"story\.ron:1"):
        callboard.Drama(files={"story.ron": b"Story(format: 1, titel: 2)"})
    with callboard.Drama(STORY) as drama:
        with pytest.raises(callboard.ProtocolError, match=r"^no signal is called `nul\x00`$") as refusal:
            drama.signal("nul\0")
        assert pickle.loads(pickle.dumps(refusal.value)).code == -32602
        with pytest.raises(ValueError, match="JSON"):
            drama.step(float("nan"))
        with pytest.raises(ValueError, match="JSON"):
            drama.step(np.float32("nan"))
        with pytest.raises(TypeError, match="a value of the type `bytes`"):
            drama.load(drama.save()["save"].encode())
        with pytest.raises(TypeError, match="cannot be copied"):
            copy.copy(drama)
    with pytest.raises(callboard.CallboardError, match="has been closed"):
        drama.state()
    drama.close()


def test_other_threads_run_during_a_step():
    drama = callboard.Drama("party", director="none")
    go, has_run = threading.Event(), threading.Event()
    interval = sys.getswitchinterval()
    # The other thread can now run only when this one lets go of the interpreter lock of its own accord.
    sys.setswitchinterval(1_000)
    try:
        threading.Thread(target=lambda: (go.wait(), has_run.set())).start()
        go.set()
        assert not has_run.is_set()
        assert any(drama.step(10) and has_run.is_set() for _ in range(100))
    finally:
        sys.setswitchinterval(interval)


def test_threads_can_share_a_drama():
    drama = callboard.Drama(STORY, director="none")
    with ThreadPoolExecutor(4) as pool:
        times = pool.map(lambda _: drama.step(1)["t"], range(200))
    assert sorted(times) == list(range(1, 201))
