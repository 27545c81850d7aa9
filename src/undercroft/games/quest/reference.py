"""The rules reference, made from the packs."""

from undercroft.engine.views import Topic
from undercroft.games.quest import kit
from undercroft.games.quest.content import Content
from undercroft.games.quest.solo import guide


def topics(content: Content) -> list[Topic]:
    moves = [Topic(key, each.name, each.section, each.text) for key, each in content.moves.items()]
    return [*moves, *kit.topics(content), *guide.topics(content)]
