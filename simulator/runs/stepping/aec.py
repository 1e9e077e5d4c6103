"""Wraps a fight as a PettingZoo AEC environment."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from simulator.common.mistakes import InputError
from simulator.core.protocol.orders import Moment
from simulator.model.scenario import Scenario
from simulator.runs.stepping.fight import Fight
from simulator.runs.stepping.options import Option, every_pick

MOMENTS = [moment.name.lower() for moment in Moment]
SPACES = 20  # spaces per unit of distance in an observation


class FightEnv(AECEnv):  # type: ignore[misc]
    """An action is one pick, such as a job, a target or a move's length, and means the same throughout a scenario.

    The reward comes at the end: 1 for a win, -1 for a loss and 0 for a draw. `fight` is the `Fight` being played.
    """

    metadata: ClassVar = {"name": "navalsim_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, scenario: Scenario, outside: str | Sequence[str] | None, render_mode: str | None) -> None:
        super().__init__()
        self.fight, self.render_mode = Fight(scenario, outside=outside), render_mode
        self.possible_agents, self._engagement = self.fight.outside, 0
        self._actions = {pick: number for number, pick in enumerate(every_pick(scenario))}
        self._picked: list[int] = []
        if not self.possible_agents:
            raise InputError("outside: an environment needs at least one combatant.")
        shape, count = self._features(self.possible_agents[0]).shape, len(self._actions)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, shape, np.float32), action_mask=spaces.Box(0, 1, (count,), np.int8)
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """Begins the first engagement of a seed or, with no seed, the next engagement of the last one."""
        seed, number = (self.fight.seed, self._engagement) if seed is None else (seed, 0)
        self.fight, self._engagement = Fight(self.fight.scenario, seed, self.possible_agents, number), number + 1
        self.agents, self._picked = list(self.possible_agents), []
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._settle()

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or (option := self.options.get(int(action))) is None:
            raise InputError(f"action {action} is not legal now. The legal ones are {sorted(self.options)}.")
        self._picked = [*self._picked, int(action)] if len(option.steps) > 1 else []
        self.fight.choose(option)
        self._settle()

    @property
    def options(self) -> dict[int, Option]:
        """Returns each legal action, with the option that it stands for."""
        return {self._actions[option.pick]: option for option in self.fight.options()}

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        mask = np.zeros(len(self._actions), np.int8)
        mask[list(self.options)] = agent == self.fight.to_act
        return {"observation": self._features(agent), "action_mask": mask}

    def render(self) -> str:
        return str(self.fight)

    def close(self) -> None:
        """Does nothing, since a fight holds nothing open."""

    def _settle(self) -> None:
        fight, ships = self.fight, self.fight.ships
        self.agent_selection = fight.to_act or self.agents[0]
        self.terminations = dict.fromkeys(self.agents, fight.is_over)
        self.rewards = {a: 0.0 if not fight.winner else 2.0 * (ships[a].side == fight.winner) - 1 for a in self.agents}
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}
        if fight.to_act:
            self.infos[fight.to_act]["suggestion"] = self._actions[fight.suggestion.pick]
        self._accumulate_rewards()

    def _features(self, agent: str) -> NDArray[np.float32]:
        """Returns the round, wind and moment; each combatant as seen from the agent; and the picks of this choice."""
        fight, scenario, me = self.fight, self.fight.scenario, self.fight.ships[agent]

        def bearing(degrees: int) -> tuple[float, float]:
            return math.sin(math.radians(degrees - me.heading)), math.cos(math.radians(degrees - me.heading))

        features = [fight.round / scenario.max_rounds, *((0, 0) if fight.wind is None else bearing(fight.wind))]
        features += [fight.moment == moment for moment in MOMENTS]
        for ship, design in zip(fight.ships.values(), scenario.designs, strict=True):
            (east, north), (sine, cosine) = scenario.grid.point_of((ship.x - me.x, ship.y - me.y)), bearing(0)
            features += [
                math.tanh(way / SPACES) for way in (east * cosine + north * sine, north * cosine - east * sine)
            ]
            features += [*bearing(ship.heading), ship.hull / design.hull, ship.momentum / SPACES, ship.anchored]
            features += [ship.status == "fighting", ship.side == me.side, ship.name == agent]
        picked = np.zeros(len(self._actions))
        picked[self._picked] = 1
        return np.clip([*features, *picked], -1, 1).astype(np.float32)
