"""Packs with many rules, or rules with many bindings. In most, each turn changes one thing."""

from .parts import KEEPER, NERVE, Pack, always, crowd, each


def rules(n: int) -> Pack:
    rule = "fact f^(guest)\nrule r@(g: guest): f@(g) > !f@(g) & f^(g)\n"
    first = "fact f0(guest)\naction it: > f0(self)\n"
    plot = always("pick g: guest", "g does it")
    return Pack(crowd(20, 2) + first + plot + each(n, rule), 10)


def idle_rules(n: int) -> Pack:
    rule = "connector c@: number\nrule r@: (c@ > 5) > c@ = 0\n"
    return Pack(each(n, rule) + "scene it\n  c0 += 1\n" + always("do it"), n * 4)


def belief_rules(n: int) -> Pack:
    rule = "rule it(g: guest): g believes key.keeper is g_1 > g.nerve += 1\n"
    plot = always("pick g: guest", "g believes key.keeper is g_1", "wait")
    return Pack(NERVE + KEEPER + "thing key\n" + crowd(n, n // 20) + rule + plot, n)


def attitude_rules(n: int) -> Pack:
    rule = "topic tax\nrule it(g: guest): likes(g, tax) > g.nerve += 1\n"
    plot = always("pick g: guest", "attitude(g, tax) = 0.5", "wait")
    return Pack(NERVE + crowd(n, n // 20) + rule + plot, n)


def pair_rules(n: int) -> Pack:
    rule = (
        "rule it(a: guest, b: guest): a.at is b.at & a.nerve < b.nerve > a.nerve += 1\n"
    )
    plot = always("pick g: guest", "pick p: place", "g.at = p & g.nerve += 1", "wait")
    return Pack(NERVE + crowd(n, n // 10) + rule + plot, n)


def counting_rules(n: int) -> Pack:
    rule = "rule it(p: place): (count(g: guest where g.at is p) > 12) > full(p)\n"
    plot = always("pick g: guest", "pick p: place", "g.at = p", "wait")
    return Pack("fact full(place)\n" + crowd(n, n // 10) + rule + plot, n)


def sight_rules(n: int) -> Pack:
    rule = "rule it(g: guest): g believes key.at is g.at > g.nerve += 1\n"
    plot = always("pick p: place", "key.at = p", "wait")
    return Pack(NERVE + "seen at\nthing key\n" + crowd(n, n // 10) + rule + plot, n)


def relation_rules(n: int) -> Pack:
    state = "connector boss(guest): guest\nfact sacked(guest)\nfact alight(place)\n"
    start = "on start\n  for g: guest\n    pick b: guest\n    g.boss = b\n"
    rule = "rule it(g: guest): g.boss.sacked | g.place.alight > g.nerve -= 1\n"
    plot = always(
        "pick g: guest", "pick p: place", "g.sacked & g.at = p & p.alight", "wait"
    )
    return Pack(NERVE + state + crowd(n, n // 10) + start + rule + plot, n)


def polling_rules(n: int) -> Pack:
    votes = "topic tax\ndefine votes: count(o: guest where likes(o, tax))\n"
    rule = f"rule it(g: guest): votes >= {n // 2} & g.nerve is low > g.nerve += 20\n"
    change = "attitude(g, tax) = 0.5 & g.nerve -= 20"
    plot = always("pick g: guest", change, "wait")
    return Pack(NERVE + votes + crowd(n, n // 10) + rule + plot, n)


def resting_rules(n: int) -> Pack:
    rule = "rule rested(g: guest): since(it, g) is 5 > g.nerve += 1\n"
    scene = "scene it\n  cast g: guest\n  g.nerve -= 1\n"
    return Pack(NERVE + crowd(n, n // 10) + rule + scene + always("do it"), n)


def calendar(n: int) -> Pack:
    """Many rules that each come round seldom."""
    rule = "".join(f"rule r{at} every {n + at}: > feasts += 1\n" for at in range(n))
    return Pack("connector feasts: number\nscene it\n" + rule, 2 * n)


def promises(n: int) -> Pack:
    """Many `always` conditions, and one over a crowd."""
    promise = 'connector c@: number\nalways "c@ is small": c@ < 1000000\n'
    broke = 'always "nobody breaks": !any(g: guest where g.nerve is 0)\n'
    scene = "scene it\n  cast g: guest\n  g.nerve += 1 & c0 += 1\n"
    story = NERVE + crowd(n, n // 10) + each(n, promise) + broke + scene
    return Pack(story + always("do it"), n)
