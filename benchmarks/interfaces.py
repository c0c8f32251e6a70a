"""Times the language server, the studio and the C interface on every shape of pack, beside the command."""

import argparse
import ctypes
import json
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from editor import Editor, Json
from packs import SHAPES, write
from websockets.sync.client import ClientConnection, connect

HERE = Path(__file__).resolve().parent
# The studio takes only so many messages at once.
MOST_STEPS = 150
# What the designer's panels ask for.
LOOKS: list[Json] = [
    {"at": "entities", "like": ""},
    {"at": "entity"},
    {"at": "path"},
    {"at": "scenes", "interactions": True},
    {"at": "ties"},
]
# The seconds of CPU that each named piece of work took.
Costs = Iterator[tuple[str, float]]


@dataclass
class Trial:
    """One pack, written to a folder, and what is to be timed on it."""

    binary: Path
    player: Path
    folder: Path
    menus: int

    def mods(self) -> list[str]:
        return [str(path) for path in self.folder.glob("mods")]

    def command(self, *args: str) -> list[str]:
        return [str(self.binary), *args, *(f"--mod={path}" for path in self.mods())]

    def steps(self) -> int:
        return min(self.menus, MOST_STEPS)

    def run(self, command: list[str], typed: str = "") -> float:
        """The seconds of CPU that a whole process takes."""
        before = children_seconds()
        ran = subprocess.run(
            command,
            check=False,
            cwd=self.folder,
            input=typed,
            capture_output=True,
            text=True,
        )
        assert ran.returncode == 0, f"{self.folder.name}: {command}\n{ran.stderr}"
        return children_seconds() - before


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Stopwatch:
    """The CPU time of another process, in all its threads."""

    def __init__(self, pid: int) -> None:
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock))
        self.clock, self.last = clock.value, 0.0

    def lap(self) -> float:
        before, self.last = self.last, time.clock_gettime(self.clock)
        return self.last - before

    def lap_until_idle(self) -> float:
        """The language server says nothing when its lints find nothing new."""
        total = 0.0
        while True:
            time.sleep(0.3)
            lap = self.lap()
            total += lap
            if lap == 0:
                return total


def language_server(trial: Trial) -> Costs:
    yield "`lint`", trial.run(trial.command("lint", "base"))
    editor = Editor(trial.command("lsp"), trial.folder / "base/a.story")
    watch = Stopwatch(editor.server.pid)
    yield "open", watch.lap()
    yield "lints", watch.lap_until_idle()
    # The clock's `wait` is misspelt, and mended.
    assert editor.type(3, 6, "x") == 1
    assert editor.type(3, 6, "", 1) == 0
    yield "keystroke", watch.lap() / 2
    editor.close()


class Page:
    """The designer's page."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.state: Json = {}
        self.take()

    def take(self) -> list[Any]:
        """Takes the next update, and gives its replies."""
        update = json.loads(self.socket.recv(timeout=300))
        self.state |= update["state"]
        return [reply["reply"] for reply in update["replies"]]

    def ask(self, command: Json) -> None:
        self.socket.send(json.dumps({"id": 1, "command": command}))
        while not (replies := self.take()):
            pass
        assert not isinstance(replies[0], dict) or "message" not in replies[0], replies


def studio(trial: Trial) -> Costs:
    answers = '{"choose":1}\n' * trial.steps()
    play = trial.command("play", "base", "--seed=1", "--json")
    yield "`play`", trial.run(play, answers)
    serve = trial.command("serve", "base", "--seed=1", "--port=0")
    server = subprocess.Popen(
        serve, cwd=trial.folder, stdout=subprocess.PIPE, text=True
    )
    try:
        assert server.stdout
        watch, address = Stopwatch(server.pid), server.stdout.readline().strip()
        origin: Any = address.rsplit("/", 2)[0]
        uri = f"ws{address.removeprefix('http')}socket"
        with connect(uri, origin=origin, proxy=None, max_size=None) as socket:
            page = Page(socket)
            yield "start", watch.lap()
            for _ in range(trial.steps()):
                is_asked = page.state["prompt"]["kind"] == "menu"
                page.ask({"choose": 1} if is_asked else {"go": None})
            yield "steps", watch.lap()
            for look in LOOKS:
                page.ask({"look": look})
            yield "panels", watch.lap()
            story, edition = trial.folder / "base/a.story", page.state["edition"]
            story.write_text(story.read_text().replace('"On"', '"Onward"', 1))
            while page.state["edition"] == edition:
                page.take()
                assert not page.state["mistakes"]
            yield "save", watch.lap()
    finally:
        server.terminate()
        server.wait()


def c_interface(trial: Trial) -> Costs:
    flags = f"--seed=1 --turns=4000000000 --quiet --menus={trial.menus}".split()
    yield "`run`", trial.run(trial.command("run", "base", *flags))
    yield "C", trial.run([str(trial.player), "base", str(trial.menus), *trial.mods()])


def build_player(library: Path, player: Path) -> None:
    """Compiles the C program that plays a pack."""
    source, include = HERE / "bindings/lines.c", HERE.parent / "c/include"
    linking = [f"-L{library}", f"-Wl,-rpath,{library}", "-lplotwright_c"]
    subprocess.run(
        ["gcc", "-O2", source, f"-I{include}", *linking, "-o", player], check=True
    )


def cell(small: float, large: float) -> str:
    text = f"{large * 1000:.0f} ×{large / small:.0f}"
    return f"**{text}**" if large / small > 15 else text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("shapes", nargs="*")
    parser.add_argument("--library", type=Path, help="the C library's folder")
    options = parser.parse_args()
    binary, is_first = options.binary.resolve(), True
    with tempfile.TemporaryDirectory() as scratch:
        player = Path(scratch, "lines")
        build_player((options.library or binary.parent).resolve(), player)
        for shape, size in SHAPES.items():
            if options.shapes and shape.__name__ not in options.shapes:
                continue
            costs = []
            for n in (size, size * 10):
                pack, folder = shape(n), Path(scratch, f"{shape.__name__}-{n}")
                write(pack, folder)
                trial = Trial(binary, player, folder, pack.menus)
                parts = (language_server, studio, c_interface)
                costs.append(dict(cost for part in parts for cost in part(trial)))
            small, large = costs
            if is_first:
                print(f"| Shape | Size | {' | '.join(large)} |")
                print("| --- |" + " ---: |" * (len(large) + 1))
                is_first = False
            cells = " | ".join(map(cell, small.values(), large.values()))
            print(f"| {shape.__name__} | {size * 10:,} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
