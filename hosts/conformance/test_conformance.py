"""Every host gives the native command's replies, byte for byte. The `chorus` fixture compares each one."""

import json
import random
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SEVERAL_FILES = Path(__file__).parent / "story/story.ron"


def play(drama, turns, luck):
    """Does something at random every few seconds, and gives the events."""
    events = []
    for _ in range(turns):
        if drama.call("state")["players"] and (actions := drama.call("view")["actions"]):
            drama.call("act", **luck.choice(actions))
        events += drama.call("step", seconds=luck.uniform(0, 12))["events"]
        drama.call("frame")
    return events


@pytest.mark.parametrize("story", sorted(path.parent.name for path in ROOT.glob("stories/*/story.ron")))
def test_a_built_in_story_plays_alike(chorus, story):
    drama = chorus(story, seed=2**40 + 3)
    drama.call("describe")
    assert len(play(drama, 25, random.Random(story))) > 10


def test_the_manuals_session_with_every_method_plays_alike(chorus):
    drama = chorus(ROOT / "examples/gatehouse.ron")
    blocks = (ROOT / "docs/protocol.md").read_text("utf-8").split("```text\n")[1:]
    save, methods = None, set()
    for line in [line for block in blocks for line in block.split("```")[0].splitlines()][::2]:
        method, _, params = line.partition(" ")
        result = drama.call(method, **json.loads(params.replace('"THE SAVE"', json.dumps(save)) or "{}"))
        save = result.get("save", save)
        methods.add(method)
    assert methods == {method["name"] for method in drama.call("rpc.discover")["methods"]}


def test_a_story_of_several_files_is_played_to_its_end(chorus):
    drama = chorus(SEVERAL_FILES)
    assert drama.call("command", text="go to the töwer 🕯")["status"] != "refused"
    drama.call("command", text="go to the tower")
    stepped = drama.call("step", seconds=60)
    assert stepped["ended"]
    assert 'Ça va? Mind the "step" \\ 🕯' in [event.get("text") for event in stepped["events"]]


def test_a_dialogue_plays_alike(chorus):
    drama = chorus(ROOT / "examples/tea.yarn")
    assert "choices" in [event["type"] for event in drama.call("step", seconds=10)["events"]]
    assert drama.call("view")["choices"]
    drama.call("choose", number=1)
    assert "host_command" in [event["type"] for event in drama.call("step", seconds=10)["events"]]


@pytest.mark.parametrize("story", ["obj_concave_face/story.ron", "tiled/classdefault.ron", "tiled/tmplprop.ron"])
def test_a_map_from_an_editor_is_read_alike(chorus, story):
    assert chorus(ROOT / "tests/cases/maps" / story).call("describe")["map"]["floors"][0]


def test_bad_messages_get_the_same_errors(chorus):
    drama = chorus(SEVERAL_FILES)
    for message, code in [
        (b"{", -32700),
        (b"[]", -32600),
        (b'{"jsonrpc": "2.0", "id": 123456789012345678901234567890, "method": "dance\\u0000"}', -32601),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "step", "params": {"secnods": 1}}', -32602),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "finish", "params": [4294967297, true]}', -32602),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "load", "params": ["' + b"x" * 3_000_000 + b'"]}', -32602),
    ]:
        assert drama.ask(message)["error"]["code"] == code


@pytest.mark.parametrize("story", ["haunt", "haunt-scene", "drill"])
def test_a_save_moves_between_any_two_hosts(chorus, story):
    """All of them write the same bytes, so for each to load the native save is for each to load every other's."""
    first, second = chorus(story, seed=5), chorus(story, seed=9)
    luck = random.Random(story)
    for moment in range(6):
        play(first, 2, luck)
        assert second.call("load", save=first.call("save")["save"]) == {"changes": []}
        assert play(second, 2, random.Random(moment)) == play(first, 2, random.Random(moment))
