"""The features of the open question: its topic, and the rolls, blows or item that it is about."""

from collections.abc import Sequence

from msgspec import structs

from undercroft.engine.choices import Menu, Question
from undercroft.engine.observer import Observer
from undercroft.games.pocket.content import Content
from undercroft.games.pocket.deeds import Turn
from undercroft.games.pocket.derived import Attack
from undercroft.games.pocket.fudge import Adjust
from undercroft.games.pocket.observation.figures import Belongings
from undercroft.games.pocket.observation.slots import FACES, ROLLS, codes, monster_slot
from undercroft.games.pocket.reactions import React
from undercroft.games.pocket.rolls import Roll, TableRoll, Test
from undercroft.games.pocket.specials import Blow
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.threat import Swing, drained

_TOPICS = (
    *("fight", "explore", "camp", "adjust", "coin", "react", "target", "backstab", "radiance", "divination"),
    *("bonus", "learn", "forget", "unstable", "fatal-trap", "supplies"),
)
_FACES = range(1, FACES + 1)
_ROLL = ("sides", "face", "modifier", "needs", "monster", "table", *(f"worth_{face}" for face in _FACES))


class QuestionFeatures:
    """A `monster` is its slot plus 1, so that 0 can stand for none."""

    def __init__(self, observer: Observer, content: Content, belongings: Belongings) -> None:
        self._topic = observer.add_features("question", _TOPICS)
        self._about = observer.add_features("about", ("monster", "hit", "damage", "treasure"))
        self._item = observer.add_features("item", belongings.item_columns)
        self._rolls = observer.add_features("roll", _ROLL, range(ROLLS))
        self._blows = observer.add_features(
            "blow", ("monster", "damage", "poison", "drain", "stuns", "chills"), range(ROLLS)
        )
        self._belongings, self._treasures = belongings, codes(content.treasure)
        self._topic_rows = {
            topic: [self._topic.row(*(each == topic for each in _TOPICS))] for topic in _TOPICS
        }
        tables = [*structs.astuple(content.tables), *(each.items for each in content.treasure.values())]
        self._tables = {rows: code for code, rows in enumerate(tables, 1)}
        self._seen: Question | None = None
        self._detailed = False

    def update(self, state: Pocket, question: Question | None) -> None:
        if self._detailed:
            self._detailed = False
            for block in (self._about, self._item, self._rolls, self._blows):
                block.fill()
        elif question is self._seen:
            return
        self._seen = question
        self._topic.fill(self._topic_rows.get(question.topic, ()) if question else ())
        if isinstance(question, Turn):
            return
        self._detailed = True
        if isinstance(question, Adjust):
            self._write_rolls(state, question.rolls)
        elif isinstance(question, React):
            self._write_blows(state, question.blows)
        elif isinstance(question, Menu):
            self._write_subject(state, question)

    def _write_subject(self, state: Pocket, menu: Menu) -> None:
        about = menu.about
        if isinstance(about, Roll):
            self._write_rolls(state, [about])
        elif isinstance(about, Attack):
            self._about.write(0, about.bonus, about.damage, 0)
        elif menu.topic == "bonus":
            self._item.fill([self._belongings.item_row(about)])
        elif menu.topic == "backstab":
            monster, damage = about
            self._about.write(monster_slot(state, monster) + 1, 0, damage, 0)
        elif menu.topic == "divination":
            self._about.write(0, 0, 0, self._treasures[about])

    def _write_blows(self, state: Pocket, blows: Sequence[Blow]) -> None:
        self._blows.fill(
            self._blows.row(
                monster_slot(state, blow.monster) + 1,
                blow.damage,
                blow.poison,
                drained(blow),
                blow.stuns,
                blow.chills,
            )
            for blow in blows
        )

    def _write_rolls(self, state: Pocket, rolls: Sequence[Roll]) -> None:
        self._rolls.fill(self._roll_row(state, roll) for roll in rolls[:ROLLS])

    def _roll_row(self, state: Pocket, roll: Roll) -> bytes:
        needs = monster = table = 0
        if isinstance(roll, Swing):
            needs, monster = roll.attack.att, monster_slot(state, roll.monster) + 1
        elif isinstance(roll, Test):
            needs = roll.needs
        elif isinstance(roll, TableRoll):
            table = self._tables.get(tuple(roll.rows), 0)
        worths = [roll.worth(face) if face <= roll.sides else 0 for face in _FACES]
        return self._rolls.row(roll.sides, roll.face, roll.total(0), needs, monster, table, *worths)
