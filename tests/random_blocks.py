"""The small Hypothesis strategies of which random scenarios are made."""

from hypothesis import strategies as st

SIZES = ("huge", "large", "gargantuan", "medium", "small", "tiny")


def one_of(*values):
    return st.sampled_from(values)


def block(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def named(blocks, names, min_size=0):
    """A list of blocks, each with a name of its own."""
    lists = st.tuples(st.permutations(names), st.lists(blocks, min_size=min_size, max_size=min(len(names), 3)))
    return lists.map(lambda drawn: [{"name": name} | keys for name, keys in zip(*drawn, strict=False)])


modifiers = st.integers(-2, 5)
skills = st.integers(-3, 12)
sizes = one_of(*SIZES)
damage = one_of(
    "2d6", "1d8+2", "4d10", "1d4", "16 (3d10)", "2d6 + 1d4 - 1", "7", "1d6-3", "2d8-1d4", "1d4x3", "(1d4+1)*2"
)
damage_types = one_of("fire", "bludgeoning", "poison", "psychic")


def joined(*blocks):
    return st.tuples(*blocks).map(lambda drawn: {key: value for keys in drawn for key, value in keys.items()})
