"""Packs that are large in one way each, at any size."""

from collections.abc import Callable

from . import crowds, laws, sources
from .parts import Pack, write

__all__ = ["SHAPES", "write"]

# Each shape's smaller size. Ten times the size is ten times the job.
SHAPES: dict[Callable[[int], Pack], int] = {
    sources.scenes: 450,
    sources.interactions: 1_000,
    sources.steps: 1_000,
    crowds.roles: 500,
    sources.tickets: 18,
    laws.rules: 90,
    laws.idle_rules: 500,
    laws.belief_rules: 500,
    laws.attitude_rules: 200,
    laws.pair_rules: 500,
    laws.counting_rules: 300,
    laws.sight_rules: 500,
    laws.relation_rules: 500,
    laws.polling_rules: 500,
    laws.resting_rules: 500,
    laws.calendar: 500,
    laws.promises: 500,
    crowds.room: 100,
    crowds.history: 500,
    crowds.world: 500,
    sources.goals: 200,
    sources.actions: 300,
    sources.chain: 30,
    sources.menu: 500,
    crowds.prompts: 500,
    crowds.talk: 200,
    sources.missions: 300,
    sources.ties: 500,
    sources.places: 500,
    sources.grammars: 1_000,
    sources.scripts: 300,
    sources.verbs: 40,
    sources.quests: 200,
    crowds.errands: 500,
    crowds.moods: 500,
    crowds.noises: 500,
    crowds.sleepers: 500,
    crowds.vigils: 500,
    crowds.newcomers: 500,
    crowds.musters: 2_000,
    crowds.spawning: 2_000,
    crowds.inn: 2_000,
    sources.files: 300,
    sources.mods: 50,
    crowds.long_run: 10_000,
}
