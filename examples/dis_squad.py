"""A squad on a range, for Granny: it knocks, walks in, threatens her, fires and hits.

pip install numpy && pip install --no-deps opendis
callboard studio granny --dis 3000
python examples/dis_squad.py 3000
"""

import argparse
import io
import math
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

from opendis import dis7
from opendis.DataOutputStream import DataOutputStream
from opendis.RangeCoordinates import GPS

# These are as in stories/granny/range.ron.
EXERCISE = 1
LATITUDE, LONGITUDE = 33.3, -117.35
GRANNY = (1, 20, 1)
MARINE_ACTION = 900002
KNOCK, THREATEN = 1, 3

SITE, APPLICATION = 1, 2
SQUAD = ["SERGEANT", "INTERPRETER", "CORPORAL", "RIFLEMAN"]
METRES_TO_A_DEGREE_NORTH, METRES_TO_A_DEGREE_EAST = 110_910.0, 93_136.0
STEADY_MOTION = 2
ENTITY_IMPACT = 1

Spot = tuple[float, float]


def on_earth(spot: Spot) -> list[float]:
    """A spot on the map, whose y grows southward, as measured from the Earth's centre."""
    x, y = spot
    return list(GPS().lla2ecef((LATITUDE - y / METRES_TO_A_DEGREE_NORTH, LONGITUDE + x / METRES_TO_A_DEGREE_EAST, 0)))


def id_of(marking: str) -> Any:
    return dis7.EntityID(SITE, APPLICATION, SQUAD.index(marking) + 1)


class Squad:
    """`wait` lets some seconds pass."""

    def __init__(self, port: int, wait: Callable[[float], None] = time.sleep) -> None:
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.connect(("127.0.0.1", port))
        self.wait = wait
        self.spots: dict[str, Spot] = dict(zip(SQUAD, [(2.5, 1.5), (3.5, 1.5), (2.5, 2.5), (3.5, 2.5)], strict=True))
        self.events = 0

    def send(self, pdu: Any) -> None:
        """opendis leaves the header to its caller."""
        pdu.pduType, pdu.protocolFamily = type(pdu).pduType, type(pdu).protocolFamily
        pdu.exerciseID, pdu.pduStatus = EXERCISE, 0
        pdu.timestamp = int(time.time() % 3600 / 3600 * 2**31) << 1 | 1
        # The header holds the length, so the PDU is written once to measure it and again to send it.
        for _ in range(2):
            written = io.BytesIO()
            pdu.serialize(DataOutputStream(written))
            pdu.length = written.tell()
        self.socket.send(written.getvalue())

    def report(self, marking: str, goal: Spot, seconds: float) -> None:
        """Says where someone is, and that they are moving so as to reach a goal in that time."""
        here, there = on_earth(self.spots[marking]), on_earth(goal)
        pdu = dis7.EntityStatePdu(entityID=id_of(marking), forceId=1, entityAppearance=0, capabilities=0)
        pdu.marking.characterSet = 1
        pdu.marking.setString(marking)
        pdu.entityLocation = dis7.Vector3Double(*here)
        pdu.entityLinearVelocity = dis7.Vector3Float(*((b - a) / seconds for a, b in zip(here, there, strict=True)))
        pdu.deadReckoningParameters.deadReckoningAlgorithm = STEADY_MOTION
        self.send(pdu)

    def move(self, seconds: float, **goals: Spot) -> None:
        """Those who are named walk straight to their goals, and the rest stand."""
        for marking in SQUAD:
            self.report(marking, goals.get(marking, self.spots[marking]), seconds)
        self.spots |= goals
        self.wait(seconds)

    def file_through(self, *route: Spot) -> None:
        """The first walks a route, and each of the others steps to where the one before them was."""
        for spot in route:
            goals = dict(zip(SQUAD, [spot, *self.spots.values()], strict=False))
            self.move(max(math.dist(self.spots[marking], goal) for marking, goal in goals.items()) / 1.5, **goals)

    def ask(self, action: int) -> None:
        """What the range's operator would press."""
        pdu = dis7.SetDataPdu(fixedDatumRecords=[dis7.FixedDatum(MARINE_ACTION, action)])
        pdu.originatingEntityID = dis7.EntityID(SITE, APPLICATION, 0)
        pdu.receivingEntityID = dis7.EntityID(*GRANNY)
        self.send(pdu)

    def shoot(self, marking: str, *, hits: bool) -> None:
        self.events += 1
        event = dis7.EventIdentifier(dis7.SimulationAddress(SITE, APPLICATION), self.events)
        fire = dis7.FirePdu(eventID=event, location=dis7.Vector3Double(*on_earth(self.spots[marking])))
        fire.firingEntityID = id_of(marking)
        self.send(fire)
        if hits:
            detonation = dis7.DetonationPdu(eventID=event, detonationResult=ENTITY_IMPACT)
            detonation.firingEntityID, detonation.targetEntityID = id_of(marking), dis7.EntityID(*GRANNY)
            self.send(detonation)

    def search_the_house(self) -> None:
        self.file_through((5.5, 3.5), (5.5, 5.5), (5.5, 6.5), (6.5, 7.5))
        self.ask(KNOCK)
        self.move(5)
        self.file_through((9.0, 7.5), (10.5, 7.5), (12.0, 7.5), (13.0, 8.5))
        self.move(6)
        self.ask(THREATEN)
        self.move(5)
        self.shoot("CORPORAL", hits=False)
        self.move(4)
        self.shoot("RIFLEMAN", hits=True)
        self.move(5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("port", type=int, nargs="?", default=3000)
    port = parser.parse_args().port
    try:
        Squad(port).search_the_house()
    except ConnectionRefusedError:
        sys.exit(f"nothing is listening on port {port}. Start `callboard studio granny --dis {port}` first")


if __name__ == "__main__":
    main()
