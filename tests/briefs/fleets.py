"""Small fleets and briefs, whose ships differ in little but their hulls."""

BLOCK = """[[ship]]
name = "{name}"
ac = {ac}
hull = {hull}  # by eye
scale = "ship"
speed = 3
weapon = [{{ name = "Gun", damage = "{damage}", range = 4, facing = ["port", "starboard"], count = 2 }}]

"""
TIERS = 'roster = "ships.toml"\ntiers = [["Wren", "Tern"], ["Eagle"]]\n'
FIGHT = """roster = "ships.toml"
[[combatant]]
side = "Escort"
ship = "Eagle"

[[combatant]]
side = "Raiders"
ship = "Wren"
count = 2
"""


def roster(**ships):
    """Each ship has a hull, or a dict of her values."""
    values = (own if isinstance(own, dict) else {"hull": own} for own in ships.values())
    usual = {"ac": 13, "hull": 40, "damage": "3d8"}
    return "".join(BLOCK.format(**usual | own, name=name) for name, own in zip(ships, values, strict=True))
