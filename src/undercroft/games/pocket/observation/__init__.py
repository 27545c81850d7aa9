"""Pocket Dungeon as numbers. Trained agents rely on the order of the features and of the actions."""

from collections.abc import Sequence

from undercroft.engine.choices import Choice, Question
from undercroft.engine.errors import BadSetup
from undercroft.engine.observer import Observer
from undercroft.games.pocket.content import Content
from undercroft.games.pocket.observation.actions import Actions
from undercroft.games.pocket.observation.figures import Belongings, FightFeatures, HeroFeatures
from undercroft.games.pocket.observation.questions import QuestionFeatures
from undercroft.games.pocket.observation.surroundings import NearbyMap, Places, sketch
from undercroft.games.pocket.state import Pocket, Setup
from undercroft.games.pocket.stats import stats


class PocketObserver(Observer):
    """Each part rewrites its features only when what they are made from has changed."""

    default_options = {"last_tier": 1}

    def __init__(self, content: Content) -> None:
        super().__init__(content)
        self._hero = HeroFeatures(self, content)
        self._belongings = Belongings(self, content)
        self._fight = FightFeatures(self, content)
        self._places = Places(self, content)
        self._question = QuestionFeatures(self, content, self._belongings)
        self._map = NearbyMap(self)
        self._actions = Actions(self, content, self._belongings, self._places)

    def check_setup(self, setup: Setup) -> None:
        if setup.guided:
            raise BadSetup(
                "An environment does not ask for the hero: give its options, and leave guided out."
            )
        if setup.layout == "hand":
            raise BadSetup("An environment draws the rooms itself: leave the option layout out.")

    def observe(self, state: Pocket, question: Question | None, choices: Sequence[Choice]) -> list[int]:
        self._hero.update(state)
        self._belongings.update(state)
        self._fight.update(state)
        if self._places.update(state):
            self._map.draw(state.plan)
        self._question.update(state, question)
        self._map.update(state)
        return self._actions.numbers(state, choices)

    def sketch(self, state: Pocket) -> list[str]:
        hero, current = state.hero, stats(state)
        meters = f"HP {hero.hp}/{current.max_hp}, AP {hero.ap}/{current.max_ap}, Fudge Points {hero.fudge}"
        return [meters, *sketch(state)]
