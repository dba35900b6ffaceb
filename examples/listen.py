"""Plays a story by spoken commands, with the offline recogniser PocketSphinx.

    pip install pocketsphinx
    python examples/listen.py STORY COMMAND.wav...

Each file is one command, as 16-bit mono sound of at least 16,000 samples a second. `callboard` must be on the PATH.

Before each command the story is asked for its `vocabulary`, and the recogniser is given a small language model of what
can be said with it. Its best guesses go back as `hypotheses`, and the story takes the one that makes sense.
"""

import difflib
import itertools
import random
import re
import shutil
import subprocess
import sys
import tempfile
import wave
from collections.abc import Iterator
from pathlib import Path

from drive_serve import Client
from pocketsphinx import Config, Decoder
from pocketsphinx.lm import ArpaBoLM

GUESSES = 5
SENTENCES = 6_000  # in the language model
DIGITS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
LONGEST_TURN = 120  # seconds of story

Vocabulary = dict[str, list[str]]


class Pronouncer:
    """Gives the sounds of words, and guesses at those of a story's own."""

    def __init__(self) -> None:
        self.known: dict[str, list[str]] = {}
        for entry in Path(Config()["dict"]).read_text(encoding="utf-8").splitlines():
            word, sounds = entry.split(" ", 1)
            self.known.setdefault(word.split("(")[0].replace("'", ""), []).append(sounds)

    def sounds_of(self, word: str) -> list[str]:
        if word not in self.known:
            self.known[word] = self.guess(word)
        return self.known[word]

    def guess(self, word: str) -> list[str]:
        """Reads a word as a digit, as initials, as two words run together, or as words that are spelled like it."""
        if word.isdecimal():
            return self.known[DIGITS[int(word)]] if len(word) == 1 else []
        if not (word.isascii() and word.isalpha()):
            return []
        if not re.search("[aeiouy]", word):
            return [" ".join(self.known[letter][0] for letter in word)]
        for cut in range(3, len(word) - 2):
            if self.known.get(word[:cut]) and self.known.get(word[cut:]):
                return [f"{self.known[word[:cut]][0]} {self.known[word[cut:]][0]}"]
        neighbours = [other for other, sounds in self.known.items() if sounds and other[:2] == word[:2]]
        return [self.known[other][0] for other in difflib.get_close_matches(word, neighbours)]


def sentences(vocabulary: Vocabulary) -> Iterator[str]:
    """Things that might be said: commands with names drawn by chance, some of them in chains, and then every word."""
    chance = random.Random(1)

    def name(_: re.Match[str]) -> str:
        return chance.choice(["", "the "]) + chance.choice(vocabulary["names"])

    def command() -> str:
        pattern = re.sub(
            r" \[(.*?)\]", lambda part: chance.choice(["", f" {part[1]}"]), chance.choice(vocabulary["commands"])
        )
        return re.sub(r"[A-Z][A-Z_]+", name, pattern)

    for count in range(SENTENCES if vocabulary["commands"] and vocabulary["names"] else 0):
        yield command() if count % 5 else f"{command()} {chance.choice(['and', 'then'])} {command()}"
    yield from vocabulary["choices"] * (SENTENCES // 100)
    yield from vocabulary["words"]


class Listener:
    """A recogniser that expects the words of a story."""

    def __init__(self) -> None:
        self.pronouncer = Pronouncer()
        self.expected: tuple[Vocabulary, int] | None = None
        self.decoder: Decoder = None

    def hear(self, file: Path, vocabulary: Vocabulary) -> list[str]:
        """Its guesses at what a sound file says, the likeliest first."""
        with wave.open(str(file)) as sound:
            if (sound.getnchannels(), sound.getsampwidth()) != (1, 2) or sound.getframerate() < 16_000:
                raise wave.Error("it is not 16-bit mono sound of at least 16,000 samples a second")
            rate, samples = sound.getframerate(), sound.readframes(sound.getnframes())
        if self.expected != (vocabulary, rate):
            self.expected, self.decoder = (vocabulary, rate), self.decoder_for(vocabulary, rate)
        silence = bytes(rate // 4 * 2)
        self.decoder.start_utt()
        self.decoder.process_raw(silence + samples + silence, full_utt=True)
        self.decoder.end_utt()
        guesses = [self.decoder.hyp(), *itertools.islice(self.decoder.nbest() or [], 10 * GUESSES)]
        return list(dict.fromkeys(guess.hypstr for guess in guesses if guess))[:GUESSES] or [""]

    def decoder_for(self, vocabulary: Vocabulary, rate: int) -> Decoder:
        sounds = {word: self.pronouncer.sounds_of(word) for word in vocabulary["words"]}
        said = (re.findall(r"\w+", sentence.lower().replace("'", "")) for sentence in sentences(vocabulary))
        corpus = "\n".join(" ".join(words) for words in said if words and all(map(sounds.get, words)))
        model = ArpaBoLM(text=corpus, add_start=True)
        model.compute()
        entries = [
            f"{word}({number}) {way}\n" if number > 1 else f"{word} {way}\n"
            for word, ways in sounds.items()
            for number, way in enumerate(ways, start=1)
        ]
        with tempfile.TemporaryDirectory() as folder:
            model_file, dictionary = Path(folder, "story.lm"), Path(folder, "story.dict")
            model.write_file(str(model_file))
            dictionary.write_text("".join(entries), encoding="utf-8")
            return Decoder(
                lm=str(model_file), dict=str(dictionary), samprate=rate, dither=True, seed=1, loglevel="FATAL"
            )


def finish_turn(client: Client) -> list[str]:
    """Lets time pass until the player has done as they were told, and gives what they were shown."""
    shown = []
    for _ in range(LONGEST_TURN):
        step = client.call("step", seconds=1)
        for event in (event for event in step["events"] if "witnesses" in event):
            if event["type"] in ("say", "narration"):
                shown.append(f"{event['who']}: {event['text']}" if event["type"] == "say" else event["text"])
        if step["ended"] or not client.call("view")["busy"]:
            break
    return shown


def play(client: Client, files: list[Path]) -> None:
    listener = Listener()
    print(*finish_turn(client), sep="\n")
    for file in files:
        try:
            hypotheses = listener.hear(file, client.call("vocabulary"))
        except (OSError, EOFError, wave.Error) as error:
            sys.exit(f"cannot listen to `{file}`: {error}")
        reply = client.call("command", hypotheses=hypotheses)
        print(f"\n> {reply['heard']}", *filter(None, [reply["message"], *finish_turn(client)]), sep="\n")


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    if not shutil.which("callboard"):
        sys.exit("`callboard` is not on the PATH")
    command = ["callboard", "serve", sys.argv[1]]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as server:
        assert server.stdin and server.stdout
        play(Client(server.stdin, server.stdout), [Path(name) for name in sys.argv[2:]])


if __name__ == "__main__":
    main()
