"""Does the whole engine give the same rows when ordinary `njit` compiles it? That takes minutes. Exits 1 if not."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))  # the tests are no part of the installed package

from yardstick import timed

from tests.machinery.test_compiling import DIFFERENT_NUMBAS
from tests.terminal import printed

SCRIPT = """
warnings = []
with sim.Context(warn=warnings.append):
    for ruleset in ("station", "momentum"):
        duel = sim.duel("Corsair", "Stormcaller", ruleset=ruleset, captains=("best", "admiral"))
        print(sim.run(duel, n=300, seed=1).ships.to_csv())
print(sum("come more slowly" in warning for warning in warnings), end="")
"""


def main():
    tuned, (seconds, plain) = printed(SCRIPT), timed(lambda: printed(SCRIPT, DIFFERENT_NUMBAS["ImportError"]))
    same, warned = tuned[:-1] == plain[:-1], (tuned[-1], plain[-1]) == ("0", "1")
    print(f"The same rows: {same}. Warned of the slower build, and only of that: {warned}. It took {seconds:.0f} s.")
    return int(not (same and warned))


if __name__ == "__main__":
    sys.exit(main())
