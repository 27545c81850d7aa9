"""What is generated from a model reads back as that model."""

import csv
import io
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ktane.checking import check_log
from tests.ktane.test_logs import logged
from undercroft.engine.homebrew import read_pack
from undercroft.engine.homebrew.text import as_toml
from undercroft.roleplay.notation import distribution, parse

_NAMES = st.text("abzQé竜'-", max_size=6).map("Z{}x".format) | st.just('Zed, the "Old"; or|not')
_ATTACKS = st.fixed_dictionaries({"att": st.integers(1, 6), "damage": st.integers(0, 999)})
_MONSTERS = st.fixed_dictionaries(
    {"name": _NAMES, "attacks": st.lists(_ATTACKS, min_size=1, max_size=2)}
    | {
        field: st.integers(least, 999)
        for field, least in (("defense", 0), ("hp", 1), ("range", 1), ("move", 0))
    }
)


def _as_table(monsters, separator):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(["Name", "Def", "HP", "Range", "Move", "Att", "Damage"])
    for each in monsters:
        faces = " & ".join(f"1-{attack['att']}" for attack in each["attacks"])
        damages = " & ".join(str(attack["damage"]) for attack in each["attacks"])
        writer.writerow(
            [*(each[field] for field in ("name", "defense", "hp", "range", "move")), faces, damages]
        )
    return text.getvalue()


def _as_line(monster):
    attacks = " ".join("Att1-{att} D{damage}".format(**each) for each in monster["attacks"])
    return "{name} (Def{defense} HP{hp} R{range} M{move} {0})".format(attacks, **monster)


@settings(max_examples=15)
@given(st.lists(_MONSTERS, min_size=4, max_size=4), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_a_package_reads_back_as_the_same_monsters_from_every_format(monsters, encoding):
    monsters[3] |= {"boss": True}
    by_key = {f"m{at}": each for at, each in enumerate(monsters)}
    files = {
        "mine.csv": _as_table(monsters, ","),
        "euro.csv": _as_table(monsters, ";"),
        "mine.tsv": _as_table(monsters, "\t"),
        "mine.txt": "\n".join(map(_as_line, monsters)),
        "mine.toml": as_toml({"monsters": by_key, "packages": {"a": {"name": "A", "tiers": [list(by_key)]}}}),
    }
    for file, text in files.items():
        pack = read_pack(text.encode(encoding), file, "pocket")
        ((lineup,),) = (package["tiers"] for package in pack["packages"].values())
        assert [pack["monsters"][key] for key in lineup] == monsters, file


@st.composite
def _pools(draw):
    """Its notation, its dice, and what a fall of them is worth."""
    number, sides = draw(st.integers(1, 3)), draw(st.integers(1, 4))
    kept, sign = draw(st.integers(1, number)), draw(st.sampled_from("+-"))
    keep = draw(st.sampled_from([f"kh{kept}", f"kl{kept}", f"dl{number - kept}", f"dh{number - kept}"]))

    def worth(faces):
        return int(f"{sign}1") * sum(sorted(faces, reverse=keep[:2] in ("kh", "dl"))[:kept])

    return f"{sign}{number}d{sides}{keep}", [range(1, sides + 1)] * number, worth


@settings(max_examples=40)
@given(st.lists(_pools(), min_size=1, max_size=2), st.integers(-99, 99), st.randoms(use_true_random=True))
def test_the_odds_of_dice_are_those_of_counting_every_fall(pools, constant, random):
    expression = parse("".join(text for text, _, _ in pools) + f"{constant:+}")
    worths = [[worth(faces) for faces in product(*dice)] for _, dice, worth in pools]
    ways = Counter(sum(each) + constant for each in product(*worths))
    assert distribution(expression) == {
        total: Fraction(ways[total], prod(map(len, worths))) for total in ways
    }
    assert expression.roll(lambda sides: random.randint(1, sides)).total in ways


_DICE = st.builds("{}{}d{}".format, st.sampled_from("+-"), st.integers(1, 20), st.integers(1, 1000))


@settings(max_examples=30)
@given(_DICE, st.lists(_DICE | st.integers(-(10**6), 10**6).map("{:+}".format), max_size=4))
def test_a_sum_as_it_was_understood_reads_the_same(first, more):
    expression = parse(first + "".join(more))
    assert parse(expression.meaning) == expression


@settings(max_examples=25)
@given(
    st.text("AB0123456789", min_size=5, max_size=5).map("{}7".format),
    st.sets(st.integers(1, 14)),
    st.sampled_from(["\n", "\r\n", "\n[Other #1] Stage 3\n"]),
    st.sampled_from(["utf-8", "utf-16", "utf-16-be"]),
)
def test_an_honest_log_checks_clean(serial, fights, between, encoding):
    (run,) = check_log(logged(serial, sorted(fights)).replace("\n", between).encode(encoding))
    assert (run.serial, run.solved, run.differences, run.strikes, run.notes) == (serial, True, 0, 0, [])
    assert len(run.steps) == 15 + len(fights)
