"""The link to a range, held to the packets that opendis writes and reads, on loopback."""

import csv
import json
import math
import runpy
import subprocess

import pytest
from opendis.PduFactory import createPdu
from opendis.RangeCoordinates import GPS


@pytest.fixture
def exercise(callboard, desk):
    """Serves Granny to the example's squad. Gives the events, the packets that came back, and the example."""
    example = runpy.run_path(str(desk / "examples/dis_squad.py"))
    command = [callboard, "serve", "granny", "--dis", "0", "--record", "a.jsonl"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    events, packets = [], []
    with subprocess.Popen(command, cwd=desk, text=True, **pipes) as server:

        def step(seconds):
            request = {"jsonrpc": "2.0", "id": 1, "method": "step", "params": [seconds]}
            print(json.dumps(request), file=server.stdin, flush=True)
            events.extend(json.loads(server.stdout.readline())["result"]["events"])
            try:
                while True:
                    packets.append(createPdu(squad.socket.recv(2000)))
            except BlockingIOError:
                pass

        squad = example["Squad"](int(server.stderr.readline().split(":")[-1]), step)
        with squad.socket:
            squad.socket.setblocking(False)
            squad.search_the_house()
    assert server.returncode == 0
    return events, packets, example


def test_a_squad_knocks_walks_in_fires_and_hits(exercise, callboard, desk):
    events, _, _ = exercise
    entered = [event["who"] for event in events if event["type"] == "enter" and event["room"] == "home"]
    assert entered == ["sergeant", "interpreter", "corporal", "rifleman"]
    replies = [event["path"][0] for event in events if event["type"] == "say"]
    assert replies[0] == "marines_knock"
    assert "rant" in replies
    assert replies.count("marines_threaten") == 2
    assert [event["who"] for event in events if event["type"] == "action" and event["id"] == "fall"] == ["granny"]

    subprocess.run([callboard, "review", "a.jsonl", "--csv", "a.csv"], cwd=desk, check=True)
    rows = list(csv.DictReader((desk / "a.csv").read_text(encoding="utf-8").splitlines()))
    totals = {row["who"]: row["score"] for row in rows if row["record"] == "total"}
    assert totals == {"": "15", "sergeant": "45", "interpreter": "45", "corporal": "10", "rifleman": "0"}
    end = [row for row in rows if row["record"] == "track" and row["who"] == "sergeant"][-1]
    assert math.dist((float(end["x"]), float(end["y"])), (13.0, 8.5)) < 0.3


def test_opendis_reads_granny_and_her_variables(exercise):
    _, packets, example = exercise
    hers = [pdu for pdu in packets if pdu.pduType == 1 and pdu.marking.charactersString() == "GRANNY"]
    first, last = hers[0], hers[-1]
    assert (first.exerciseID, first.forceId, first.entityID.applicationID, first.entityID.entityID) == (1, 3, 20, 1)
    place, turn = first.entityLocation, first.entityOrientation
    assert math.dist((place.x, place.y, place.z), example["on_earth"]((11.5, 12.5))) < 0.02
    roll, pitch = GPS().ecef2llarpy(place.x, place.y, place.z, turn.psi, turn.theta, turn.phi)[3:5]
    assert (roll, pitch) == pytest.approx((0, 0), abs=0.01)
    # Standing and unhurt, and then prone and dead.
    assert [(pdu.entityAppearance >> 16 & 15, pdu.entityAppearance >> 3 & 3) for pdu in (first, last)] == [
        (1, 0),
        (5, 3),
    ]

    data = [
        {it.fixedDatumID: it.fixedDatumValue for it in pdu.fixedDatumRecords} for pdu in packets if pdu.pduType == 20
    ]
    assert {900002: 1} in data
    assert data[-1] == {900001: 101, 900002: 0, 900003: 0, 900004: 0}


def test_the_log_tells_of_someone_whom_a_wrong_origin_puts_off_the_map(callboard, desk):
    example = runpy.run_path(str(desk / "examples/dis_squad.py"))
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([callboard, "serve", "granny", "--dis", "0", "-v"], cwd=desk, text=True, **pipes) as server:
        address = next(line for line in server.stderr if "Listening for DIS" in line)
        squad = example["Squad"](int(address.split(":")[-1]))
        with squad.socket:
            squad.spots["SERGEANT"] = (300, -200)
            squad.report("SERGEANT", (300, -200), 1)
        _, log = server.communicate(json.dumps({"jsonrpc": "2.0", "id": 1, "method": "step", "params": [1]}) + "\n")
    assert "[1, 2, 1] is off the map, at (300, -200)" in log
