"""Packs with much written in them."""

from .parts import NERVE, PAIR, Pack, always, crowd, each


def scenes(n: int) -> Pack:
    scene = """fact f^
scene s@
  cast a: character
  when f@
  offers any
  do go
  f^ & !f@
  interaction go
    a "Line @."
  interaction x after go: a.nerve is low
  interaction y after go: a.nerve in medium..high > a.nerve -= 1
"""
    first = "fact f0\nscene it\n  offers any\n  once\n  f0\n"
    return Pack(NERVE + PAIR + first + always("find any") + each(n, scene), n)


def interactions(n: int) -> Pack:
    pair = """  interaction x@ after g@: a.nerve is low
    "Low."
  interaction g^ after g@: a.nerve in medium..high > a.nerve += 1
    "High @."
"""
    scene = "scene it\n  cast a: character\n  do g0\n  interaction g0\n"
    return Pack(NERVE + PAIR + always("do it") + scene + each(n, pair))


def steps(n: int) -> Pack:
    step = '  let v@ = turn + @\n  if v@ > 3\n    "Step {v@}." #id=s@\n  wait\n'
    return Pack(always("do it") + "ticket it\n" + each(n, step), n)


def tickets(n: int) -> Pack:
    deep = each(n, "ticket t@\n  do t^\n") + f"ticket t{n}\n  repeat\n    do it\n"
    act = "action it: > self.nerve += 1\ngoal delve\n  do t0\n"
    return Pack(NERVE + crowd(300, 10, "  wants delve\n") + deep + act, n)


def goals(n: int) -> Pack:
    goal = "fact f@, e@\naction a@: > e@\naction b@: e@ > f@\ngoal g@\n  until f@\n"
    first = "scene it\ncharacter ann\n"
    return Pack(first + each(n, "  wants g@\n") + each(n, goal))


def actions(n: int) -> Pack:
    goal = "fact f@\naction a@: > f@\ngoal g@\n  until f@\n"
    people = "".join(
        f"character p{who}\n" + "".join(f"  wants g{at}\n" for at in range(who, n, 100))
        for who in range(100)
    )
    return Pack("scene it\n" + people + each(n, goal), n // 100)


def chain(n: int) -> Pack:
    link = "fact f^\naction a@: f@ > f^\n"
    first = f"fact f0\naction it: > f0\ncharacter ann\n  wants far\ngoal far\n  until f{n}\n"
    return Pack(first + each(n, link))


def menu(n: int) -> Pack:
    options = each(n, '  * "Option @" once if turn < 1000 + @\n    "Taken @."\n')
    return Pack(always("do it") + "scene it\n" + options, 20)


def missions(n: int) -> Pack:
    mission = 'fact f@\nmission m@\n  from guest\n  once\n  offer "Do @."\n  until f@ "Do @"\n'
    scene = "scene it\n  cast a: guest\n  cast b: guest\n  a briefs b\n"
    return Pack(crowd(2, 1) + scene + always("do it") + each(n, mission))


def ties(n: int) -> Pack:
    rows = each(n, "  g_^: g_1 0.5, g_2 -0.2\n")
    liking = each(n - 1, "  attitude(g_^, h_^) = 0.5 & attitude(h_^, g_1) = 0.5\n")
    scene = "scene it\n  cast a: guest\n  cast b: guest where likes(a, b)\n"
    people = crowd(n, 1) + f"guest h * {n}\ntopic tax\nnetwork kin\n{rows}"
    plot = always("sway tax by g_1 0.1", "do it")
    return Pack(f"{people}on start\n{liking}{scene}{plot}")


def places(n: int) -> Pack:
    ring = each(n, "place p@\n  exits p^\n") + f"place p{n}\n  exits p0\n"
    walker = (
        f"character ann\n  at = p0\n  wants it\ngoal it\n  until self.at is p{n // 2}\n"
    )
    return Pack(ring + walker, n // 4)


def grammars(n: int) -> Pack:
    word = 'grammar w@\n  "word @"\n  "term @"\n'
    top = "grammar top\n" + each(n, '  "The {w@}." weight 2\n')
    return Pack(each(n, word) + top + 'scene it\n  "{top}"\n' + always("do it"), n)


def scripts(n: int) -> Pack:
    rhai = "fn on_turn(n) { set(`gold`, [], n); }\n"
    rhai += each(n, "fn f@(who) { who.nerve += 1; say(who, `Line @.`); }\n")
    ticket = "ticket it\n" + each(n, "  run f@(ann)\n  wait\n")
    story = NERVE + PAIR + "connector gold: number\n" + ticket + always("do it")
    return Pack(story, n, {"base/a.rhai": rhai})


def files(n: int) -> Pack:
    scene = 'scene s@\n  offers any\n  "Line @."\n'
    many = {
        f"base/{at % 30}/{at}.story": scene.replace("@", str(at)) for at in range(n)
    }
    return Pack("scene it\n" + always("find any"), n, many)


def mods(n: int) -> Pack:
    many: dict[str, str] = {}
    for at in range(n):
        manifest = f'name: m{at}\nversion: 1.0.0\nrequires: {{ base: "^1" }}\n'
        story = "extend grammar hello\n" + each(20, f'  "Hi {at} @"\n')
        story += f'extend scene it\n  "Line {at}."\n'
        many |= {f"mods/m{at}/pack.yaml": manifest, f"mods/m{at}/a.story": story}
    story = 'scene it\n  "{hello}"\ngrammar hello\n  "Hi"\n'
    return Pack(story + always("do it"), 10, many)


def verbs(n: int) -> Pack:
    """Many prompts, each with many bindings."""
    verb = 'action v@(t: thing): t.at is self.at > t.wear += 1\n  prompt "Verb @ {t}"\n'
    world = (
        "place hall\ncharacter ann\n  player\n  at = hall\nthing t * 20\n  at = hall\n"
    )
    return Pack("connector wear(thing): number\nscene it\n" + world + each(n, verb), 20)


def quests(n: int) -> Pack:
    """One character with many missions under way."""
    mission = (
        'fact f@\nmission m@\n  offer "Do @."\n  until f@ "Do @"\n  until turn < 0\n'
    )
    ann = "scene it\ncharacter ann\n  player\non start\n" + each(n, "  ann wants m@\n")
    return Pack(ann + each(n, mission), 20)
