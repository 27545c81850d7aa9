"""Any game that has `Rules.observations`, as a Gymnasium environment. Importing this registers their ids."""

from collections.abc import Mapping, Sequence
from operator import index as as_index
from pkgutil import resolve_name
from typing import Any

try:
    import greenlet  # noqa: F401
    import gymnasium
    import numpy as np
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f'The environments need {error.name}: run pip install ".[gymnasium]" in a clone of Undercroft.',
        name=error.name,
    ) from None
import msgspec
from numpy.typing import NDArray

from undercroft.engine.choices import Offer, Preferences
from undercroft.engine.dice import Dice
from undercroft.engine.errors import BadSetup, IllegalChoice, quoted, unknown
from undercroft.engine.game import Game
from undercroft.engine.observer import LARGEST_NUMBER, UNNUMBERED, Observer
from undercroft.engine.options import default_preferences, read_options, read_seed
from undercroft.engine.packs import load_content
from undercroft.engine.registry import find_rules
from undercroft.engine.starting import new
from undercroft.lab.registration import register_environments
from undercroft.lab.stepping import Record, Stepper

Observation = NDArray[np.float32]
Info = dict[str, Any]

SPARE_ACTIONS = 16
MORE = "more"
_REWARDS = {"won": 1.0, "lost": -1.0}


class Environment(gymnasium.Env[Observation, Any]):
    """One step answers one question. `options` are the game's set-up options and preferences.

    A choice that has no action of its own takes one of the last few, `spare:0` and so on. If those are too
    few, `more` moves them on to the next choices, and in the end back to the first.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}
    action_names: Sequence[str]
    feature_names: Sequence[str]

    def __init__(
        self,
        game: str,
        render_mode: str | None = None,
        packs: Sequence[Mapping[str, Any]] = (),
        **options: object,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise BadSetup(unknown("render mode", render_mode, self.metadata["render_modes"]))
        self.render_mode = render_mode
        self._name, self._packs = game, packs
        self._load()
        self._options = {**self._observer.default_options, **options}
        self._usual_setup = self._read(self._options)
        self._rules.start(self._usual_setup[0], self._content, Dice(0))  # Refuse a bad one now, not at reset.

        numbered = self._observer.action_names
        self.action_names = (*numbered, *(f"spare:{place}" for place in range(SPARE_ACTIONS)), MORE)
        self.feature_names = tuple(self._observer.feature_names)
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))
        self.observation_space = gymnasium.spaces.Box(
            -LARGEST_NUMBER, LARGEST_NUMBER, (len(self.feature_names),), np.float32
        )
        self._first_spare, self._more = len(numbered), len(self.action_names) - 1
        self._stepper: Stepper | None = None
        self._page = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start the game of that seed. `options` lie over those given to `make`, for this episode only."""
        episode_options = {**self._options, **(options or {})}
        setup, preferences = self._read(episode_options) if options else self._usual_setup
        super().reset(seed=seed if seed is None else read_seed(seed))
        if seed is None:
            seed = int(self.np_random.integers(10**12))
        start = self._rules.start(setup, self._content, Dice(seed))
        self._stepper = Stepper(Record(self._rules, preferences, start))
        self._episode_options, self._page = episode_options, 0
        info = self._look(self._stepper)
        return self._values.copy(), info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """An action that is masked out changes nothing, and sets `info["illegal_action"]`."""
        stepper = self._stepper or self._playing()
        action = self._read_action(action)
        legal = self._mask[action]
        if legal and action == self._more:
            self._page += 1
        elif legal:
            stepper.answer(self._actions.index(action))
            self._page = 0
        info = self._look(stepper)
        outcome = stepper.state.outcome
        if not legal:
            info["illegal_action"] = True
        if outcome is None:
            return self._values.copy(), 0.0, False, False, info
        info["outcome"] = outcome
        return self._values.copy(), _REWARDS.get(outcome, 0.0) if legal else 0.0, True, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that MaskablePPO looks for."""
        self._playing()
        return self._mask_values.astype(np.bool_)

    def choice_ids(self) -> dict[int, str]:
        """Each legal action, with the id that `Game.choose` takes for it. They come in the game's order."""
        pairs = zip(self._playing().choices, self._actions, strict=True)
        ids = {action: choice.id for choice, action in pairs if action != UNNUMBERED}
        return ids | {self._more: MORE} if self._mask[self._more] else ids

    def choice_label(self, action: int) -> str:
        """What a legal action would do now, in a player's words."""
        stepper, action = self._playing(), self._read_action(action)
        if stepper.question is None or not self._mask[action]:
            raise IllegalChoice(f"Action {action} ({self.action_names[action]}) is masked out now.")
        if action == self._more:
            return "More choices"
        return Offer(stepper.state, stepper.question, stepper.choices[self._actions.index(action)]).label

    def to_game(self) -> Game:
        """The episode so far as a game of its own, to save, replay or play on. It is played again."""
        stepper = self._playing()
        game = new(self._name, stepper.state.dice.seed, self._packs, **self._episode_options)
        for answer in stepper.record.answers:
            game.choose(game.choices[answer].id)
        return game

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        stepper = self._playing()
        state, question = stepper.state, stepper.question
        scene = self._rules.scene(state, next(iter(self._rules.seats(state))))
        asked = [*question.context(state), question.prompt(state)] if question else scene.epilogue
        menu = [f"{action:5}  {self.choice_label(action)}" for action in self.choice_ids()]
        lines = [scene.status, *self._observer.sketch(state), scene.description, *asked, *menu]
        return "".join(f"{line}\n" for line in lines if line)

    def close(self) -> None:
        self._stepper = None

    def __getstate__(self) -> dict[str, Any]:
        """A greenlet can be neither copied nor pickled, so the copy plays up to the same question."""
        loaded = ("_rules", "_content", "_observer", "_values", "_mask", "_mask_values", "_stepper")
        kept = {name: value for name, value in vars(self).items() if name not in loaded}
        if self._stepper:
            record = self._stepper.record
            state, answered = record.checkpoint
            kept["_record"] = (record.preferences, msgspec.json.encode(state), answered, record.answers[:])
        return kept

    def __setstate__(self, kept: dict[str, Any]) -> None:
        recorded = kept.pop("_record", None)
        vars(self).update(kept, _stepper=None)
        self._load()
        if recorded:
            preferences, encoded, answered, answers = recorded
            state = msgspec.json.decode(encoded, type=self._rules.state_type)
            state.bind(self._content)
            record = Record(self._rules, preferences, state)
            record.answers, record.checkpoint = answers, (state, answered)
            self._stepper = Stepper(record)
            self._look(self._stepper)

    def _load(self) -> None:
        self._rules = find_rules(self._name)
        if self._rules.observations is None:
            raise BadSetup(f"{self._rules.title} has no environment.")
        self._content = load_content(self._rules, self._packs)
        self._observer: Observer = resolve_name(self._rules.observations)(self._content)
        self._values = np.frombuffer(self._observer.values, np.float32)
        self._none_legal = bytearray(len(self._observer.action_names) + SPARE_ACTIONS + 1)
        self._mask = self._none_legal.copy()
        self._mask_values = np.frombuffer(self._mask, np.int8)

    def _read(self, options: Mapping[str, object]) -> tuple[Any, Preferences]:
        if "packs" in options:
            raise BadSetup("Packs decide the size of the spaces: give them to make, not to reset.")
        if "seed" in options:
            raise BadSetup("The seed is no set-up option: give it as reset(seed=N).")
        setup, preferences = read_options(self._rules, options)
        if preferences.get("dice") == "own":
            raise BadSetup("An environment rolls its own dice: leave the option dice out.")
        self._observer.check_setup(setup)
        return setup, default_preferences(self._rules) | preferences

    def _read_action(self, action: Any) -> int:
        try:
            number = as_index(action)
        except TypeError:
            number = -1
        if not 0 <= number <= self._more:
            raise IllegalChoice(f"An action is a whole number from 0 to {self._more}, not {quoted(action)}.")
        return number

    def _playing(self) -> Stepper:
        if self._stepper is None:
            raise gymnasium.error.ResetNeeded("There is no game yet: call reset first.")
        return self._stepper

    def _look(self, stepper: Stepper) -> Info:
        """Bring the observation and the mask up to date."""
        self._actions = actions = self._observer.observe(stepper.state, stepper.question, stepper.choices)
        mask = self._mask
        mask[:] = self._none_legal
        for action in actions:
            if mask[action] or action == UNNUMBERED:
                self._deal_spare_actions()
                break
            mask[action] = 1
        return {"action_mask": self._mask_values.copy(), "illegal_action": False}

    def _deal_spare_actions(self) -> None:
        """Of several choices with one number, the first keeps it."""
        actions, mask = self._actions, self._mask
        mask[:] = self._none_legal
        waiting = []
        for place, action in enumerate(actions):
            if action == UNNUMBERED or mask[action]:
                actions[place] = UNNUMBERED
                waiting.append(place)
            else:
                mask[action] = 1
        pages = range(0, len(waiting), SPARE_ACTIONS)
        first = pages[self._page % len(pages)]
        for action, place in enumerate(waiting[first : first + SPARE_ACTIONS], self._first_spare):
            actions[place], mask[action] = action, 1
        mask[self._more] = len(pages) > 1


register_environments()
