"""How soon a call stops after it is cancelled, and how soon its workers do."""

import time
from concurrent.futures import ThreadPoolExecutor

from yardstick import ten_a_side

import simulator as sim

ENDLESS = 10**11
DELAYS = (0.02, 0.1, 0.3, 0.6, 1.0)  # seconds from the start


def within(context, call):
    with context:
        call()


def stop(call, delay):
    """Seconds until the call has raised, and until the process is idle. None if it had finished by itself."""
    context = sim.Context(progress=lambda _: None, warn=lambda _: None)
    with ThreadPoolExecutor(1) as thread:
        outcome = thread.submit(within, context, call)
        time.sleep(delay)
        start = time.perf_counter()
        context.cancel()
        if not isinstance(outcome.exception(), sim.Cancelled):
            return None
    raised = time.perf_counter() - start
    while True:
        idle, used = time.perf_counter() - start, time.process_time()
        time.sleep(0.05)
        if time.process_time() - used < 0.005:
            return raised, idle


def main():
    duel = sim.duel("Sloop", "Galleon", captains="broadside")
    sim.run(duel, n=1, seed=1)
    swift = sim.duel("Frigate", "Galleon", ruleset="momentum", captains=["admiral"])
    calls = {
        "a duel": lambda: sim.run(duel, ENDLESS, 1),
        "ten a side": lambda: sim.run(ten_a_side(), ENDLESS, 1),
        "planning for fast ships": lambda: sim.run(swift.set({"Frigate.speed": 20, "Galleon.speed": 19}), ENDLESS, 1),
        "balance": lambda: sim.balance(duel, seed=1),
        "league": lambda: sim.league(seed=1),
        "train": lambda: sim.train(duel, seed=1),
    }
    for name, call in calls.items():
        raised, idle = zip(*filter(None, (stop(call, delay) for delay in DELAYS)), strict=True)
        print(f"{name:26}raised within {max(raised):.2f} s, idle within {max(idle):.2f} s, in {len(raised)} tries")


if __name__ == "__main__":
    main()
