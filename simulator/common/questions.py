"""Declares each question once. Its command, and what the workbench offers and accepts, all follow from this table.

It imports nothing of the simulator, so that `navalsim --help` is quick.
"""

from collections.abc import Mapping
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple


class About(Enum):
    """These are the things that a question can be about, which its function takes as its first argument."""

    MATCH = auto()
    MATCH_OR_FLEET = auto()
    SHIPS = auto()
    YARD = auto()
    BRIEF = auto()
    RESULTS = auto()
    VOYAGE = auto()


class Key(NamedTuple):
    """A key is a keyword of a question's function, and the option of the same name."""

    name: str
    kind: Any  # a list is typed with commas, and a dict as KEY=VALUE
    metavar: str
    help: str
    default: Any = None


class Form(NamedTuple):
    """A form asks a question in the workbench. `web/questions/catalogue.js` draws each of its `fields`."""

    name: str
    of: str  # "fight", "fleet", "roster", "yard", "brief", "voyage" or "results"
    title: str
    blurb: str
    fields: str = ""


class Question(NamedTuple):
    asks: str
    about: About
    keys: tuple[Key, ...] = ()
    forms: tuple[Form, ...] = ()
    ships_help: str = "With none, a whole roster."
    refuses: Mapping[str, str] = {}  # the common options that it cannot obey, each with the reason
    is_sampled: bool = True  # whether it plays many fights

    @property
    def takes_a_voyage(self) -> bool:
        return any(form.of == "voyage" for form in self.forms)


SEED = Key("seed", int, "NUMBER", "Fixes the dice.  [default: drawn, and shown]")
SHIP = Key("ship", str, "NAME", "Whose side to act for.  [default: the players', or else the first]")
LIKE = Key("like", Path, "FILE", "A scenario whose rules, effects, ships, captains and surrender are taken.")
WRITE = Key("write", Path, "FILE", "The TOML file to write.")

# In the order of `--help`, and of the workbench's forms. A new one also needs its line in `simulator/__init__.pyi`.
QUESTIONS = {
    "run": Question(
        "Who wins, how often, how fast?",
        About.MATCH,
        (Key("all_captains", bool, "", "Also play it under every pair of captains.", False),),
        (
            Form("run", "fight", "Full report",
                 "The odds with charts, what becomes of everyone, and three fights to watch."),
        ),
    ),
    "replay": Question(
        "Show one fight, roll by roll.",
        About.MATCH,
        (SEED, Key("engagement", int, "NUMBER", "Which fight of the run, counted from 0.", 0),
         Key("round", int, "NUMBER", "With --write, saves the position as this round begins."), WRITE),
        is_sampled=False,
    ),
    "advise": Question(
        "What should this ship do now?",
        About.MATCH,
        (Key("ship", str, "NAME", "Whose turn to plan.  [default: the next to act, or the players', or the first]"),),
        (
            Form("advise", "fight", "What should she do now?",
                 "A ship's three best plans for her next turn, on the map and each with its chance.", "toAct"),
        ),
    ),
    "voyage": Question(
        "Will the party get through these fights, and which upgrade helps most?",
        About.VOYAGE,
        forms=(
            Form("voyage", "voyage", "Sail the voyage",
                 "The chance to finish, where voyages end, what is left before each fight, and each upgrade's gain."),
        ),
    ),
    "balance": Question(
        "What is the smallest edit that makes it fair?",
        About.MATCH_OR_FLEET,
        (
            SHIP,
            Key("target", float, "SCORE", "What the ship's side should score.  [default: an even share]"),
            Key("vary", list[str], "STATS",
                "What may change, as in hull,ac,Cannon.damage or Pirate.count; for a roster, cost."),
            WRITE,
            LIKE,
        ),
        (
            Form("balance", "fight", "Make it fair",
                 "Finds the smallest edit that evens the odds.", "edited target stats"),
            Form("level", "fleet", "Balance the fleet",
                 "Edits that make the designs level, or each worth its cost.", "editedFleet ruleset stat"),
            Form("voyageBalance", "voyage", "Set how hard it is",
                 "Finds the smallest edit with which so many voyages are finished.", "edited finishes stats"),
        ),
    ),
    "tune": Question(
        "Which smallest edits make a fleet meet its brief?",
        About.BRIEF,
        (WRITE, Key("as_is", bool, "", "Only judge the roster as it stands, as if there were no [vary].", False)),
        (
            Form("tune", "brief", "Meet the brief", "Finds the smallest edits that meet every aim."),
            Form("judge", "brief", "Check the ships as they are", "Shows each aim as met or not.", "asIs"),
        ),
    ),
    "worth": Question(
        "What is each stat, gun and crew station worth?",
        About.MATCH,
        (SHIP,),
        (
            Form("worth", "fight", "What is each value worth?",
                 "What one step of each value, and each crew station, adds to a ship's chances.", "ship"),
        ),
    ),
    "sweep": Question(
        "How does the result move with some values?",
        About.MATCH,
        (
            Key("vary", dict[str, str], "KEY=VALUES", "As in Sloop.hull=100:200:10 or rules.arc=45,90. Repeatable."),
            SHIP,
        ),
        (
            Form("sweep", "fight", "Sweep a value", "How the odds move as one or two values change.", "sweep"),
            Form("voyageSweep", "voyage", "Sweep a value", "How the chance to finish moves with a value.", "sweep"),
        ),
    ),
    "league": Question(
        "Which designs dominate, and which would nobody pick?",
        About.SHIPS,
        (LIKE, Key("against", Path, "FILE", "An earlier version of the roster, to say what has changed since.")),
        (
            Form("league", "fleet", "League", "Which designs dominate, and which nobody would pick.", "fleet ruleset"),
            Form("changes", "roster", "What changed?",
                 "The edits since a marked version, and how they shift each match-up.", "against ruleset"),
        ),
    ),
    "rate": Question(
        "What is each design worth, in points that add up?",
        About.SHIPS,
        (LIKE,),
        (
            Form("rate", "fleet", "Points",
                 "What each design is worth, in points that add up to fair fights.", "fleet ruleset"),
        ),
    ),
    "encounter": Question(
        "Whom should this party meet?",
        About.SHIPS,
        (
            Key("difficulty", str, "NAME", "easy, medium, hard or deadly.", "medium"),
            Key("enemies", list[str], "NAMES",
                "Designs to choose from, as in Brig,Cutter; or stock.  [default: the roster's]"),
            Key("leader", str, "NAME", "A design that every group holds. The search fills in the rest."),
            Key("count", int, "COUNT", "How many groups to propose.", 3),
            WRITE,
            LIKE,
        ),
        (
            Form(
                "encounter",
                "fleet",
                "Find an encounter",
                "Groups of enemies that meet a party at the difficulty that you want.",
                "difficulty anyFleet ruleset cast",
            ),
        ),
        ships_help="The party's; with --like, its own.",
    ),
    "compare": Question(
        "What changes between two rulesets, and why?",
        About.MATCH_OR_FLEET,
        (
            Key("rulesets", tuple[str, str], "A B",
                "Names or ruleset files.  [default: momentum station; or the file's and its base]"),
            LIKE,
        ),
        (
            Form("compare", "fight", "Compare rulesets", "What changes between two rulesets, and why.", "rulesets"),
            Form("fleetCompare", "fleet", "Compare rulesets for a fleet",
                 "Which designs gain from one ruleset to the other, and why.", "fleet rulesets"),
        ),
        refuses={"ruleset": "compare plays both of two, so name them as in --rulesets station v2.toml."},
    ),
    "audit": Question(
        "Which unclear rule matters most, and where does play break down?",
        About.MATCH_OR_FLEET,
        (LIKE,),
        (
            Form(
                "audit", "fight", "Audit the rules", "Which unclear rule matters most here, and where play breaks down."
            ),
            Form("fleetAudit", "fleet", "Audit for a fleet",
                 "Which unclear rule matters most, over all its duels.", "fleet ruleset"),
        ),
    ),
    "yard": Question(
        "Is any legal build broken, and what should each part cost?",
        About.YARD,
        (
            Key("budget", float, "COST", "For one ship.  [default: the file's]"),
            Key("finalists", int, "COUNT", "Builds that meet in the final.  [default: 4 to 10]"),
            WRITE,
        ),
        (
            Form("yard", "yard", "Search the yard",
                 "Looks for broken builds, and gives each hull and part a fair price.", "yard budget"),
        ),
        refuses={"roster": "a yard has its own hulls, as [[ship]] blocks."},
    ),
    "playtests": Question(
        "Do our own results agree with the simulation?",
        About.RESULTS,
        forms=(
            Form("playtests", "results", "Check our own results",
                 "Whether the fights that you have played agree, and which level of skill they fit.", "results"),
        ),
    ),
    "train": Question(
        "How would a better captain sail her?",
        About.MATCH,
        (SHIP, WRITE, Key("generations", int, "COUNT", "How long to search.", 12)),
    ),
}  # fmt: skip
