"""Sets the most that a scenario may hold. Validation enforces these limits, and they size the kernels' records."""

COMBATANTS = 64
ROSTER = 1000  # ships in one file
OBSTACLES = 1000
HANDS = 1000  # a ship
WEAPONS = 256  # a ship; and likewise their loads, counted on each facing
EFFECTS = 60  # of one ship, with those of its weapons, the scenario and the ruleset
MULTIPLIER = 100
SKILLS = 8  # attacks, and likewise techniques, ways to heal, boons and reactions, of one crew entry
SPELL_LEVELS = 9
ATTACK_ROLLS = 20  # in one action
PLAYERS = 32
LEGS = 64  # of a voyage
GOALS = 16  # and likewise zones
SHIP_SKILLS = 256  # attacks, and likewise techniques, of all of a ship's crew entries
SPEED = 20
LONGEST_HULL = 3  # spaces
RANGE = 200  # spaces
ROUNDS = 1000
DICE = 1000  # in one expression
DIE_SIDES = 100
DIE_KINDS = 8  # in one expression
POINTS = 1_000_000  # hull, hit points, thresholds and flat damage
MODIFIER = 100
COORDINATE = 10_000
PHASES = 8  # of one doctrine
OWN_STANCES = 16  # among which a learning captain chooses
STANCES = OWN_STANCES + 4  # with those that an encounter adds
PANEL = 4  # captains, who adapt apart and take a match's engagements in turn

CREW_SLOTS = HANDS + 1  # one for each crew entry, and one for whoever is captain
EXTRA_SPACES = 31  # from Full Speed Ahead with a fair wind
LONGEST_MOVE = SPEED + EXTRA_SPACES
MOST_TURNS = 8  # in one move
