"""What a pack can do to the Dungeon module, and what it may not."""

import pytest

import undercroft
from tests.homebrew.overriding import pack_of, refusal, starter


def solved(*packs, seed=1, **setup):
    return undercroft.autoplay(undercroft.new("ktane", seed, packs=packs, **setup))


def test_the_starters_monster_is_the_first_to_be_met():
    game = undercroft.new("ktane", 1, packs=[starter("ktane")], bob="no")
    while not game.state.fight:
        game.choose(game.suggest())
    assert (game.state.fight.monster, game.state.fight.presses) == ("Mimic", ("shield", "left", "sword"))
    assert undercroft.autoplay(undercroft.loads(game.dumps())).outcome == "won"


@pytest.mark.parametrize(("gaps", "fights"), [([1], 14), ([7], 2), ([15], 0)])
def test_the_gaps_between_fights_can_be_set(gaps, fights):
    assert len(solved(pack_of("trainer.fight_gaps", gaps)).state.trail.fought) == fights


def test_the_gaps_may_come_in_any_order():
    pack = pack_of("trainer.fight_gaps", [14, 1])
    assert max(len(solved(pack, seed=seed).state.trail.fought) for seed in range(8)) > 1


def test_bob_can_be_on_every_bomb():
    assert all(solved(pack_of("trainer.bob_one_in", 1), seed=seed).state.bob for seed in range(6))


MIMIC = {"name": "Mimic", "number": 14, "level": 1, "presses": "left"}


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("monsters.bat.presses", "sord", "no button 'sord'. Did you mean 'sword'?"),
        ("monsters.bat.presses", "", "Bat takes 0 presses"),
        ("monsters.bat.presses_with_bob", "left " * 41, "give it 1 to 40"),
        ("monsters.bat.number", 2, "Bat and Snake are both number 2"),
        ("monsters.mimic", MIMIC | {"level": None}, "Mimic has no level"),
        ("monsters.last-monster.level", 3, "leave the level off one"),
        ("monsters.Big Mimic", MIMIC, "lower-case letters"),
        ("monsters.rabbit-bob", MIMIC, "use presses_with_bob"),
        ("trainer.fight_gaps", [], "fight_gaps"),
        ("trainer.fight_gaps", [0], "fight_gaps"),
    ],
)
def test_a_faulty_pack_is_refused_with_its_fix(path, value, words):
    assert words in refusal("ktane", path, value)
