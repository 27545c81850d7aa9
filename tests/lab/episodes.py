"""An environment kept in step with a `Game`, and the checks that the two agree."""

import random

import gymnasium

import undercroft
from undercroft.dungeon.squares import EAST, SOUTH, edge, point, square_at
from undercroft.games.pocket.stats import stats

ID = "undercroft/Pocket-v0"
STURDY = {"professions": {"warrior": {"hp": 500}, "thief": {"hp": 500}}}
EASY = STURDY | {"dungeon": {"boss_room": 4}, "items": {"sword": {"damage": 90, "hit": 20}}}


def make(**options):
    return gymnasium.make(ID, **options).unwrapped


class Pair:
    """An environment and a game, kept in step."""

    def __init__(self, seed, packs=(), **options):
        self.env = make(packs=packs, **options)
        self.game = undercroft.new("pocket", seed, packs, **{"last_tier": 1, **options})
        self.observation, self.info = self.env.reset(seed=seed)
        self.places = {name: place for place, name in enumerate(self.env.feature_names)}
        self.rewards = []

    def __getitem__(self, feature):
        return self.observation[self.places[feature]]

    def action_for(self, choice_id):
        for _ in range(100):
            actions = {each: action for action, each in self.env.choice_ids().items()}
            if choice_id in actions:
                return actions[choice_id]
            self.env.step(actions["more"])
        raise AssertionError(f"{choice_id} is on no page")

    def choose(self, choice_id):
        self.observation, reward, over, _, self.info = self.env.step(self.action_for(choice_id))
        self.game.choose(choice_id)
        self.rewards.append(reward)
        assert over == self.game.over

    def play(self, bot, moves=3000):
        """Stops before each move."""
        while not self.game.over and self.game.moves < moves:
            yield self.game.state
            self.choose(self.game.suggest(bot))

    def play_until(self, topic, bot="tactician"):
        return next(state for state in self.play(bot) if self.game.view().topic == topic)


def wander(env, moves, seed=0):
    """Random legal actions, and what each gave."""
    chance, seen = random.Random(seed), []
    for _ in range(moves):
        observation, reward, over, _, info = env.step(chance.choice(list(env.choice_ids())))
        seen.append((observation.tobytes(), reward, info["action_mask"].tobytes()))
        if over:
            env.reset()
    return seen


def check_mask(pair):
    legal, ids = pair.env.choice_ids(), [choice.id for choice in pair.game.choices]
    mask = pair.info["action_mask"]
    assert list(mask.nonzero()[0]) == list(pair.env.action_masks().nonzero()[0]) == sorted(legal)
    assert list(legal.values()) == ids or "more" in legal.values()


def check_figures(pair, state):
    hero, current = state.hero, stats(state)
    for name in ("hp", "ap", "fudge", "rating"):
        assert pair[f"hero.{name}"] == getattr(hero, name)
    assert (pair["hero.armor"], pair["hero.max_hp"]) == (current.armor, current.max_hp)
    assert pair["attack.damage"] == (current.attack.damage if current.attack else 0)
    assert pair["gear.weapon.is_weapon"] == (hero.weapon is not None)
    assert pair["pack.healing-potion"] == sum(item.kind == "healing-potion" for item in hero.pack)
    assert pair["spell.fireball.memorized"] == ("fireball" in hero.memorized)
    assert pair[f"question.{pair.game.view().topic}"] == 1
    monsters = state.fight.monsters if state.fight else []
    x, y = point(hero.square)
    for slot, monster in enumerate(monsters[:12]):
        assert pair[f"monster.{slot}.hp"] == monster.hp
        assert (x + pair[f"monster.{slot}.dx"], y + pair[f"monster.{slot}.dy"]) == point(monster.square)
    assert len(monsters) >= 12 or pair[f"monster.{len(monsters)}.max_hp"] == 0


def check_map(pair, state):
    plan = state.plan
    squares = [monster.square for monster in state.fight.monsters] if state.fight else []
    for dx, dy in [(0, 0), (1, 0), (-1, 0), (0, -1), (0, 1), (2, -1), (-4, -4), (4, 4), (-3, 2)]:
        square = state.hero.square + square_at(dx, dy)
        assert pair[f"map.{dx},{dy}.floor"] == (square in plan.owner)
        assert pair[f"map.{dx},{dy}.monsters"] == squares.count(square)
        for name, step in (("east", EAST), ("south", SOUTH)):
            door = plan.doors.get(edge(square, square + step))
            passable = square in plan.owner and square + step in plan.exits(square)
            assert pair[f"map.{dx},{dy}.{name}"] == (2 if door and not door.open else passable)


def check_meanings(pair, state):
    """An action's name, read with the observation, says what its choice's id says."""
    x, y = point(state.hero.square)
    for action, choice_id in pair.env.choice_ids().items():
        name = pair.env.action_names[action]
        verb, _, rest = name.partition(":")
        thing, _, slot = rest.partition(":")[0].partition("-")
        named = choice_id.partition(":")[2].partition(":")[0]
        if verb == "move":
            dx, dy = map(int, rest.split(","))
            assert choice_id == f"move:{x + dx},{y + dy}"
        elif thing == "monster":
            monster = state.fight.monsters[int(slot)]
            assert choice_id.startswith(f"{verb}:")
            assert named in (monster.letter.lower(), "{},{}".format(*point(monster.square)))
        elif thing == "door":
            door = next(each for each in state.plan.doors.values() if named == f"door-{each.number}")
            assert (pair[f"door.{slot}.x"], pair[f"door.{slot}.y"]) == point(door.near)
            assert (pair[f"door.{slot}.locked"], pair[f"door.{slot}.open"]) == (door.locked, door.open)
        elif thing == "chest":
            chest = next(each for each in state.chests if named == f"chest-{each.number}")
            assert (pair[f"chest.{slot}.x"], pair[f"chest.{slot}.y"]) == point(chest.square)
            assert pair[f"chest.{slot}.trapped"] == chest.trapped
        elif thing == "gear":
            item = next(each for each in state.hero.pack if each.id == named)
            assert pair[f"gear.{slot}.kind"] == list(state.content.items).index(item.kind) + 1
            assert pair[f"gear.{slot}.rating"] == item.rating
        elif verb == "fudge":
            assert choice_id in (name.replace("roll-0:", ""), name.replace(f"-{slot}:", f"-{int(slot) + 1}:"))
        elif verb not in ("spare", "more"):
            assert verb == choice_id.partition(":")[0]


def check_all(pair, state):
    check_mask(pair)
    check_figures(pair, state)
    check_map(pair, state)
    check_meanings(pair, state)
