from simulator.cli import start

start()
