"""Times `plotwright lsp` on a pack of 50,000 lines. Usage: editor.py PATH_TO_PLOTWRIGHT"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

SCENES = 3_334
WORLD = """scale level: low, medium, high
connector gold: number = 0
connector nerve(character): 0..100 as level = 50
character ann "Ann"
character bob "Bob"
plot main
  do s0
""" + "".join(f"character c{number}\n" for number in range(1_000))
# The seconds between two keystrokes. The last is long enough for the lints to begin.
GAPS = [0.08, 0.05, 0.12, 0.2]


def scene(number: int, chance: random.Random) -> str:
    """Fifteen lines, with two roles and two options."""

    def words() -> str:
        return " ".join(
            chance.choices(["rain", "lamp", "river", "slowly", "door"], k=8)
        )

    return f"""
scene s{number}
  cast lead: character
  cast other: character where other.nerve >= medium
  "Then {words()}."
  lead "Well, {{other}}, {words()}."
  other "Only {{gold}}, and {words()}."
  "Then {words()}."
  if gold % 2 is 0
    "Then {words()}."
  gold += 1
  * "Take {words()}"
    lead.nerve += 1
    goto s{(number + 1) % SCENES}
  * "Leave {words()}"
    goto s{chance.randrange(SCENES)}
"""


class Editor:
    """A server, with one document open."""

    def __init__(self, command: list[str], path: Path) -> None:
        pipe = subprocess.PIPE
        self.server = subprocess.Popen(command, stdin=pipe, stdout=pipe)
        self.uri, self.count = path.as_uri(), 0
        self.ask("initialize", {"rootUri": path.parent.as_uri(), "capabilities": {}})
        self.send({"method": "initialized", "params": {}})
        document = {"languageId": "plotwright", "text": path.read_text()}
        self.tell("didOpen", document, {})

    def send(self, message: Json) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.server.stdin.flush()

    def until(self, fits: Callable[[Json], bool]) -> Json:
        assert self.server.stdout
        while True:
            length = int(self.server.stdout.readline().split(b":")[1])
            message: Json = json.loads(self.server.stdout.read(length + 2))
            if fits(message):
                return message

    def ask(self, method: str, params: Json) -> Any:
        self.count += 1
        self.send({"id": self.count, "method": method, "params": params})
        return self.until(lambda message: message.get("id") == self.count)["result"]

    def tell(self, method: str, document: Json, params: Json) -> int:
        """Sends a new version of the document, and gives the number of its errors."""
        self.count += 1
        document = {"uri": self.uri, "version": self.count, **document}
        params = {"textDocument": document, **params}
        self.send({"method": f"textDocument/{method}", "params": params})
        shown = self.until(lambda own: own["params"].get("version") == self.count)
        return sum(own["severity"] == 1 for own in shown["params"]["diagnostics"])

    def type(self, line: int, column: int, text: str, length: int = 0) -> int:
        ends = [{"line": line, "character": column + more} for more in (0, length)]
        change = {"range": {"start": ends[0], "end": ends[1]}, "text": text}
        return self.tell("didChange", {}, {"contentChanges": [change]})

    def close(self) -> None:
        self.ask("shutdown", {})
        self.send({"method": "exit"})
        self.server.wait()


def timed(title: str, count: int, work: Callable[[int], bool]) -> None:
    times = []
    for index in range(count):
        time.sleep(GAPS[index % len(GAPS)])
        start = time.perf_counter()
        assert work(index), f"{title}: the wrong answer"
        times.append((time.perf_counter() - start) * 1000)
    print(f"| {title} | {statistics.median(times):.1f} ms | {max(times):.1f} ms |")


def measure(command: str, folder: Path, files: int) -> None:
    chance = random.Random(1)
    texts = [WORLD] + [""] * (files - 1)
    for number in range(SCENES):
        texts[number % files] += scene(number, chance)
    (folder / "pack.yaml").write_text("name: large\nversion: 1.0.0\n")
    for index, text in enumerate(texts):
        (folder / f"{index}.story").write_text(text)
    # Files younger than this are read afresh each time.
    time.sleep(3)
    editor = Editor([command, "lsp"], folder / "0.story")
    lines = texts[0].splitlines()
    line = lines.index("  gold += 1", len(lines) // 2)
    where = "one file" if files == 1 else f"{files} files"

    def prose(_: int) -> bool:
        return editor.type(line - 1, 10, "a") == 0

    def slip(line: int, column: int) -> Callable[[int], bool]:
        def work(index: int) -> bool:
            mends = index % 2
            return (
                editor.type(line, column, "" if mends else "x", mends) == 0
            ) == mends

        return work

    def request(method: str, params: Json) -> Callable[[int], bool]:
        at = {"line": line, "character": 4}
        params = {"textDocument": {"uri": editor.uri}, "position": at, **params}
        return lambda _: bool(editor.ask(f"textDocument/{method}", params))

    timed(f"{where}: a keystroke in prose", 20, prose)
    timed(f"{where}: misspelling and mending one use of a name", 20, slip(line, 4))
    timed(f"{where}: the same in its declaration, with 10,000 uses", 10, slip(1, 12))
    timed(f"{where}: completion", 5, request("completion", {}))
    timed(f"{where}: hover", 5, request("hover", {}))
    timed(f"{where}: all highlighting", 3, request("semanticTokens/full", {}))
    timed(f"{where}: rename", 1, request("rename", {"newName": "silver"}))
    editor.close()


if __name__ == "__main__":
    print("| Work | Median | Slowest |\n| --- | --- | --- |")
    for file_count in (1, 200):
        with tempfile.TemporaryDirectory() as scratch:
            measure(sys.argv[1], Path(scratch), file_count)
