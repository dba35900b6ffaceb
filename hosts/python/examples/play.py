"""Gives a story's player some commands, and prints what they see and hear.

python play.py haunt-scene "follow Sally" "go to the library"
"""

import sys

import callboard


def main(story: str = "haunt-scene", *commands: str) -> None:
    with callboard.Drama(story) as drama:
        for command in commands or ["look"]:
            print(">", command, drama.command(command)["message"])
            for event in drama.step(30)["events"]:
                if event["type"] == "say" and "witnesses" in event:
                    print(f"{event['who']}: {event['text']}")
                elif event["type"] == "narration":
                    print(event["text"])


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except callboard.CallboardError as error:
        sys.exit(str(error))
