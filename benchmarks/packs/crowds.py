"""Packs with many entities, or many turns."""

from .parts import KEEPER, NERVE, Pack, always, crowd, each, roaming


def roles(n: int) -> Pack:
    cast = each(15, "  cast r^: guest where r^.at is r@.at & r^.nerve > 20\n")
    scene = f'scene it\n  cast r0: guest\n{cast}  r15 "All here."\n'
    lines = "  nerve = random(0..100)\n  wants meet\n"
    return Pack(NERVE + crowd(n, n // 50, lines) + scene + "goal meet\n  do it\n")


def room(n: int) -> Pack:
    act = "seen at, nerve\naction it: > self.nerve += 1\ngoal fidget\n  do it\n"
    return Pack(NERVE + crowd(n, 1, "  wants fidget\n") + act)


def history(n: int) -> Pack:
    return Pack(roaming(12, 3), n)


def world(n: int) -> Pack:
    return Pack(roaming(n, n // 10))


def prompts(n: int) -> Pack:
    take = 'action it(t: thing): t.at is self.at > t.at = self\n  prompt "Take {t}"\n'
    world = f"place hall\ncharacter ann\n  player\n  at = hall\nthing t * {n}\n  at = hall\n"
    return Pack(world + take, 20)


def talk(n: int) -> Pack:
    people = (
        "place hall\ncharacter ann\n  player\n  at = hall\ncharacter bob\n  at = hall\n"
    )
    things = f"character c * {n}\nthing t * {n}\n  keeper = bob\n"
    known = "on start\n  for t: thing\n    ann knows t.keeper & bob knows t.keeper\n"
    scene = "scene it\n  ann talks with bob\n"
    return Pack(KEEPER + people + things + known + scene + always("do it"), 40)


def spawning(n: int) -> Pack:
    scene = 'scene it\n  cast old: guest\n  spawn new: guest at room_1\n    wants rest\n  "{new}"\n  remove old\n'
    return Pack(
        "seen at\n" + crowd(10, 1) + scene + "goal rest\n  wait\n" + always("do it"), n
    )


def long_run(n: int) -> Pack:
    """Minds, scripts and generated text. Its memory should not grow at all."""
    story = roaming(2, 3)
    story += 'connector motto: text\ngrammar word\n  "rain"\n  "lamp"\n'
    story += always('motto = "{word} {turn}"', '"{motto}"', "wait")
    rhai = "fn on_turn(n) { narrate(`Turn ${n}.`); }\n"
    return Pack(story, n, {"base/a.rhai": rhai})


def errands(n: int) -> Pack:
    """Everyone has a mission under way."""
    act = "action it: > self.nerve += 1\n"
    mission = 'mission train\n  offer "Train."\n  until self.nerve >= 55\n  until self.nerve >= 60\n'
    start = "on start\n  for g: guest\n    g wants train\n"
    return Pack(NERVE + crowd(n, n // 10) + act + mission + start)


def moods(n: int) -> Pack:
    """Everyone has had a feeling, and in each turn one has another."""
    scene = "scene it\n  cast g: guest\n  g feels <pleasure=-0.6, arousal=0.7> for 5\n"
    start = "on start\n  for g: guest\n    g feels <pleasure=0.5> for 3\n"
    rule = "rule fume(g: guest): mood(g) is angry > g.nerve -= 1\n"
    return Pack(NERVE + crowd(n, n // 10) + scene + start + rule + always("do it"), n)


def noises(n: int) -> Pack:
    """In each turn, one room has an event that is felt for long."""
    scene = f"scene it\n  cast g: guest\n  emit din 1 for {n // 2}\n"
    rule = "rule wince(g: guest): ambiance(g, din) >= 3 > g.nerve -= 1\n"
    return Pack(NERVE + crowd(n, n // 5) + scene + rule + always("do it"), n)


def sleepers(n: int) -> Pack:
    """Everyone has a plot, and in each turn about one wakes."""
    plot = f'plot it(g: guest)\n  wait random(1..{n})\n  "{{g}} wakes."\n'
    return Pack(crowd(n, n // 10) + plot, n)


def vigils(n: int) -> Pack:
    """Everyone has a plot that has yet to begin, and in each turn about one does."""
    plot = 'fact sick(guest)\nplot it(g: guest)\n  when g.sick\n  "{g} falls ill."\n'
    return Pack(crowd(n, n // 10) + plot + always("pick g: guest", "g.sick", "wait"), n)


def newcomers(n: int) -> Pack:
    """In each turn one arrives for good, and has a short plot."""
    plot = 'plot it(g: guest)\n  "{g} signs the book."\n'
    return Pack(crowd(1, 10) + plot + always("spawn g: guest at room_1", "wait"), n)


def musters(n: int) -> Pack:
    """Long loops that spawn, go through and remove a crowd."""
    scene = f"""scene it
  repeat {n}
    pick p: place
    spawn g: guest at p
  for p: place
    for g: guest where g.at is p
      g.nerve += 1
  for g: guest
    remove g
"""
    return Pack(NERVE + crowd(1, n // 10) + scene + always("do it"), 5)


def inn(n: int) -> Pack:
    """A host who stays sees, meets and hears from guests who do not. Its memory should not grow at all."""
    host = "fact has_met(character, character)\ncharacter host\n  at = room_1\n"
    scene = """scene door
  cast old: guest
  spawn new: guest at room_1
    wants roam
  has_met(host, new) & attitude(host, new) = 0.5
  old gossips with host
  remove old
"""
    return Pack(roaming(5, 3) + host + scene + always("do door"), n)
