"""What the packs are put together from."""

from dataclasses import dataclass, field
from pathlib import Path

# One menu in each turn, so that every pack can be stepped through `play --json`.
CLOCK = 'plot clock\n  repeat\n    * "On"\n    wait\n'
NERVE = (
    "scale level: low, medium, high\nconnector nerve(character): 0..100 as level = 50\n"
)
PAIR = "character ann\ncharacter bob\n"
KEEPER = """connector keeper(thing): character
hidden keeper
line keeper(t: thing) is c: character
  "{c} keeps {t}."
line keeper(t: thing) is ?
  "Who keeps {t}?"
"""


@dataclass
class Pack:
    """A story with something called `it`, and the number of menus to play it for."""

    story: str
    menus: int = 10
    files: dict[str, str] = field(default_factory=dict)


def each(count: int, text: str) -> str:
    """Copies of the text, in which `@` counts from 0 and `^` from 1."""
    return "".join(
        text.replace("@", str(at)).replace("^", str(at + 1)) for at in range(count)
    )


def always(*steps: str) -> str:
    """A plot that takes these steps in every turn."""
    return "plot main\n  repeat\n" + "".join(f"    {step}\n" for step in steps)


def crowd(people: int, rooms: int, lines: str = "") -> str:
    """Guests, who each begin in some room."""
    start = "on start\n  for g: guest\n    pick p: place\n    g.at = p\n"
    return f"kind guest is character\nplace room * {rooms}\nguest g * {people}\n{lines}{start}"


def roaming(people: int, rooms: int) -> str:
    """Guests who go from room to room, and gossip."""
    act = "seen at\naction it(p: place): > self.at = p\n"
    goal = "goal roam\n  pick p: place\n  do it(p)\n  pick o: guest\n  self gossips with o\n"
    line = 'line at(c: character) is p: place\n  "{c} is in {p}."\n'
    return crowd(people, rooms, "  wants roam\n") + act + goal + line


def write(pack: Pack, folder: Path) -> None:
    manifest = "name: base\nversion: 1.0.0\n"
    base = {"base/pack.yaml": manifest, "base/a.story": CLOCK + pack.story}
    for name, text in (base | pack.files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "json.in").write_text('{"choose":1}\n' * pack.menus)
    (folder / "reload.in").write_text('{"reload":true}\n' * 3)
