"""Lets an instruction overrule a captain for one turn, so that a plan can be tried out."""

from typing import NamedTuple

from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY, fill
from strategies.levers import LESS, LEVERS, MORE, USUAL, Lever
from strategies.memory import CaptainState, Memory


class Briefing(NamedTuple):
    """A briefing is an `Instruction` for one combatant, as Python holds it."""

    ship: int
    stance: int = NOBODY
    lever: int = NOBODY
    setting: int = NOBODY
    spaces: int = NOBODY
    distance: int = NOBODY
    heading: int = NOBODY
    nearest: int = 0
    farthest: int = 0

    @property
    def fields(self) -> dict[str, int]:
        is_for_a_turn = max(self.stance, self.lever, self.spaces, self.distance, self.heading) != NOBODY
        return {key: value for key, value in self._asdict().items() if key != "ship"} | {"turns": 2 * is_for_a_turn}

    def give_to(self, memory: Memory) -> None:
        fill(memory.briefings[self.ship], **self.fields)


@leaf
def reset_levers(state: CaptainState) -> None:
    for lever in range(LEVERS):
        state.settings[lever] = USUAL


@leaf
def set_lever(state: CaptainState) -> None:
    if state.told.lever != NOBODY:
        state.settings[state.told.lever] = state.told.setting


@rare
def follow_instruction(state: CaptainState) -> None:
    """Applies the instruction as its turn begins, after the captain has made its own choices."""
    state.told.turns = 1
    state.phase = state.phase if state.told.stance == NOBODY else state.told.stance
    if max(state.told.spaces, state.told.distance, state.told.heading) != NOBODY:
        state.settings[Lever.HELM.value], state.settings[Lever.ANCHOR.value] = MORE, LESS
    set_lever(state)


@rare
def forget_instruction(state: CaptainState) -> None:
    state.told.turns = 0
    reset_levers(state)
