"""What the player sees. It draws only on visited rooms and on what has been learned."""

from msgspec import structs

from undercroft.dungeon.mapview import warren_doors, warren_rooms
from undercroft.dungeon.squares import point
from undercroft.dungeon.warren import inward
from undercroft.engine.text import capital, count
from undercroft.engine.views import Fact, MapView, Meter, Panel, Scene, Token
from undercroft.games.quest import sheet, view
from undercroft.games.quest.moves.fighting import MELEE
from undercroft.games.quest.offering import ADVENTURE, BASIC, CLASS, DOWNTIME, GEAR, SHOP, SPECIAL
from undercroft.games.quest.solo import acts, delving, placing, town, wandering
from undercroft.games.quest.solo.state import PORCH, SITE, Room
from undercroft.games.quest.solo.telling import hazard_of, hero_of, tale, villain_of, worded
from undercroft.games.quest.state import Quest
from undercroft.roleplay.oracle import ORACLE
from undercroft.roleplay.picks import WAITING
from undercroft.roleplay.talk import TALK

_SECTIONS = (
    WAITING,
    acts.STORY,
    wandering.DOORS,
    BASIC,
    CLASS,
    ADVENTURE,
    DOWNTIME,
    SPECIAL,
    GEAR,
    SHOP,
    ORACLE,
    TALK,
)


def scene(state: Quest, seat: str | None) -> Scene:
    shown, story = view.scene(state, seat), tale(state)
    if story.phase == "making":
        solo = {"goal": "", "scene": "A new hero", "text": "Who are you?", "known": []}
        return structs.replace(shown, status="A new hero", own=structs.replace(shown.own, solo=solo))
    title, text = setting(state)
    goal = "Done: " * bool(story.victory) + worded(state, villain_of(state).goal)
    solo = {"goal": goal, "scene": title, "text": text, "known": list(story.known.values())}
    return structs.replace(
        shown,
        status=f"{title} · threat {story.clock}/{state.content.solo.numbers.clock}",
        panels=[_compact(state, panel) for panel in shown.panels],
        map=_map(state) if story.room else None,
        sections=_SECTIONS,
        progress=Meter("Threat", story.clock, state.content.solo.numbers.clock),
        description=f"{title}. {text}",
        tips=_tips(state),
        epilogue=_epilogue(state) if state.outcome else (),
        own=structs.replace(shown.own, solo=solo),
    )


def _compact(state: Quest, panel: Panel) -> Panel:
    """For a small screen: the companion is a line of the hero's sheet, and a foe's reach goes unsaid."""
    if panel.key in state.foes:
        return structs.replace(panel, facts=[each for each in panel.facts if each.label != view.REACH])
    friend = state.heroes[tale(state).friend]
    if panel.key == tale(state).hero and friend.status != "dead":
        health = Fact(f"{friend.name}: {friend.hp}/{sheet.max_hp(state, friend)} HP", icon="users")
        return structs.replace(panel, facts=[*panel.facts, health])
    return structs.replace(panel, side=False) if panel.key == friend.id else panel


def setting(state: Quest) -> tuple[str, str]:
    """The scene's title and description."""
    story, tables = tale(state), state.content.solo
    if story.room:
        title, text = story.room.name, delving.room_text(state, story.room)
    elif story.phase == "town":
        title, text = "{town}", town.briefing(state)
    elif story.phase != "road":
        title, text = "{town}", "You are home, and the town is safe for now."
    elif state.land.at == SITE:
        title, text = "Before {site}", tables.sites[villain_of(state).site].gate
    else:
        title, text = "{wild}", story.view
    if story.hazard:
        text += f" {hazard_of(state).text}"
    return capital(worded(state, title)), worded(state, text)


def _map(state: Quest) -> MapView:
    story = tale(state)
    seen = {key: room for key, room in story.rooms.items() if room.visited}
    rooms = warren_rooms(list(seen.values()), story.room)
    ways = [(room, room.visited) for room in story.rooms.values() if room.parent in seen]
    doors = warren_doors(story.rooms[PORCH], ways)
    assert story.room is not None
    tokens = [token for room in seen.values() for token in _feature(state, room)] + _figures(
        state, story.room
    )
    return MapView(placing.WIDTH, placing.HEIGHT, point(story.room.squares[0]), rooms, doors, tokens)


def _feature(state: Quest, room: Room) -> list[Token]:
    square, feature = point(inward(room)[-1]), delving.feature_of(state, room)
    if room.holds == "chest":
        return [Token("treasure", square, "$", "Chest", "chest-closed")] * (not room.done)
    if room.holds == "hazard":
        return [Token("hazard", square, "^", capital(state.content.solo.hazards[room.what].name), "spikes")]
    if feature and not room.done:
        return [Token("feature", square, "?", capital(feature.name), feature.icon)]
    return []


def _figures(state: Quest, room: Room) -> list[Token]:
    """Ranges are the rules' own. The squares only picture them."""
    free, tokens = inward(room)[:-1], []
    for hero in sorted(state.party, key=lambda each: not each.seat)[::-1]:
        mark, icon = "@" if hero.seat else "&", state.content.classes[hero.calling].icon
        tokens.append(Token("hero", point(free.pop(0)), mark, hero.name, icon))
    for foe in state.foes_in_view[: len(free)]:
        mark = foe.name.removeprefix("The ")[:1] + foe.name.removeprefix(foe.kind.name).strip()
        square = point(free.pop(0 if foe.range in MELEE else -1))
        tokens.append(Token("foe", square, mark, foe.name, foe.kind.icon, (foe.hp, foe.kind.hp)))
    return tokens


def _tips(state: Quest) -> list[Fact]:
    story, hero = tale(state), hero_of(state)
    tips = {
        "fate": (hero.wound or hero.last_roll)
        and hero.fate
        and "Invoke Fate undoes your last wound, or makes your last roll a 12. It never comes back.",
        "threat": story.clock
        and not story.victory
        and "Every miss and every rest adds threat. If it fills, you have lost.",
        "level": hero.xp >= sheet.xp_to_level(hero)
        and "You can Level Up after making camp, or back in town.",
        "terms": story.villain_id
        and "want" in story.known
        and f"At {state.content.solo.numbers.in_words['parley_at']} of its HP, your foe will Parley.",
        "doors": story.room
        and "What you sense at a door is true, but vague. Discern Realities tells you more.",
        "rolls": "A move is two dice and a stat. 10 or more succeeds, 7 to 9 is mixed, and less is a miss.",
    }
    return [Fact(key, words) for key, words in tips.items() if isinstance(words, str) and words]


def _epilogue(state: Quest) -> list[str]:
    story, hero = tale(state), hero_of(state)
    friend = state.heroes[story.friend]
    lines = list(story.deeds)
    if state.outcome == "lost":
        lines += ["{hero} dies, far from {town}."] * (hero.status == "dead")
        lines += ["The threat is full."] * (hero.status != "dead" and not story.victory)
        lines += [villain_of(state).doom] * (not story.victory)
    lines += ["{friend} did not come home."] * (friend.status == "dead")
    tally = f"level {hero.level}, {count(hero.coins, 'coin')} and {hero.fate} Fate"
    return [worded(state, line) if line not in story.deeds else line for line in lines] + [
        f"{hero.name}, on day {state.land.day}: {tally}."
    ]
