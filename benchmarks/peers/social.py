"""Workload D in Neighborly: reads a town as JSON, and prints its first turn and its rate."""

import json
import random
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Self

from neighborly.components.character import Character, Sex
from neighborly.config import LoggingConfig, SimulationConfig
from neighborly.ecs import Component, GameObject, World
from neighborly.libraries import LifeEventLibrary
from neighborly.life_event import EventRole, LifeEvent
from neighborly.simulation import Simulation
from neighborly.systems import LifeEventSystem

TIMED_TURNS = 4


def main() -> None:
    """Plays one turn to be checked, then times a few more."""
    told: list[str] = []
    world = build(json.loads(Path(sys.argv[1]).read_bytes()), told)
    # Only this system runs: ageing, work and the rest are no part of the workload.
    system = LifeEventSystem()
    system.on_update(world)
    first_turn = told.copy()
    told.clear()

    start = time.process_time()
    for _ in range(TIMED_TURNS):
        system.on_update(world)
    rate = len(told) / (time.process_time() - start)
    json.dump({"first_turn": first_turn, "actions_per_second": rate}, sys.stdout)


@dataclass(frozen=True, slots=True)
class Role:
    """The range that one connector must lie in, and what is then added to another."""

    reads: int
    low: int
    high: int
    writes: int
    amount: int


class Villager(Component):
    """Connectors as a plain list, which is faster than Neighborly's stats."""

    __slots__ = ("neighbours", "values")

    def __init__(self, values: list[int]) -> None:
        super().__init__()
        self.values = values
        self.neighbours: list[Villager] = []

    def to_dict(self) -> dict[str, Any]:
        return {"values": self.values}


class Scene(LifeEvent):
    """A scene for two. Neighborly wants a class for each, so `build` derives them."""

    lead: ClassVar[Role]
    partner: ClassVar[Role]
    text: ClassVar[str]
    chance: ClassVar[random.Random]
    told: ClassVar[list[str]]

    @classmethod
    def instantiate(cls, subject: GameObject, **kwargs: Any) -> Self | None:
        lead, role = subject.get_component(Villager), cls.lead
        if not role.low <= lead.values[role.reads] <= role.high:
            return None
        reads, low, high = cls.partner.reads, cls.partner.low, cls.partner.high
        fitting = [one for one in lead.neighbours if low <= one.values[reads] <= high]
        if not fitting:
            return None
        partner = cls.chance.choice(fitting).gameobject
        roles = EventRole("lead", subject), EventRole("partner", partner)
        return cls(subject.world, roles)

    def dispatch(self, log_event: bool = False) -> None:
        """Keeps no history, as Plotwright keeps none here."""
        super().dispatch(log_event)

    def execute(self) -> None:
        lead, partner = self.roles["lead"], self.roles["partner"]
        for who, role in (lead, self.lead), (partner, self.partner):
            values = who.get_component(Villager).values
            values[role.writes] = (values[role.writes] + role.amount) % 100
        first, second = lead.get_component(Character), partner.get_component(Character)
        self.told.append(f"{first.first_name} {self.text} {second.first_name}.")


def build(town: dict[str, Any], told: list[str]) -> World:
    """A world with the town's people and scenes, whose lines go to `told`."""
    logging = LoggingConfig(logging_enabled=False)
    world = Simulation(SimulationConfig(seed=town["seed"], logging=logging)).world
    Scene.chance = world.resource_manager.get_resource(random.Random)
    Scene.told = told

    library = world.resource_manager.get_resource(LifeEventLibrary)
    for number, scene in enumerate(town["scenes"]):
        roles = {name: Role(**scene[name]) for name in ("lead", "partner")}
        library.add_event_type(type(f"Scene{number}", (Scene,), scene | roles))

    spawn = world.gameobject_manager.spawn_gameobject
    species = spawn()
    places: dict[int, list[Villager]] = {}
    for person in town["people"]:
        villager = Villager(person["values"])
        spawn([Character(person["name"], "", Sex.FEMALE, species), villager])
        places.setdefault(person["place"], []).append(villager)
    for place in places.values():
        for villager in place:
            villager.neighbours = [other for other in place if other is not villager]
    return world


if __name__ == "__main__":
    main()
