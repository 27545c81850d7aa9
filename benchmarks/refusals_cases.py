"""The inputs that `refusals.py` measures. Each is made only in the process that reads it."""

import json
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import chain, cycle, repeat
from typing import Any, NamedTuple

import undercroft
from tests.edited_saves.samples import text_of
from tests.fuzz.wire import CHUNK, FORM, MULTIPART, ask, multipart
from tests.web.visiting import JSON, KEYED, LOCAL, serving
from undercroft.engine.homebrew import read_pack
from undercroft.engine.homebrew.contents import description, summary
from undercroft.engine.homebrew.text import as_toml
from undercroft.engine.packs import load_content
from undercroft.engine.registry import all_rules
from undercroft.games.ktane.checker import check_run
from undercroft.games.ktane.logs import find_runs
from undercroft.games.quest.things import STATS
from undercroft.roleplay.notation import distribution, parse
from undercroft.web.roleplay.markdown import as_html

MB = 2**20
NEARLY = 5 * MB - 1000
HEADER = "name,def,hp,range,move,att,damage,special\n"
IMP = "Imp (Def9 HP3 R1 M2 Att1-2 D2)"
PAST, INSIDE = True, False


class Case(NamedTuple):
    name: str
    is_past: bool
    prepared: Callable[[], AbstractContextManager[Callable[[], object]]]


def warm_up() -> None:
    for rules in all_rules():
        load_content(rules)


def reading(name: str, is_past: bool, read: Callable[[Any], object], make: Callable[[], Any]) -> Case:
    @contextmanager
    def prepared() -> Iterator[Callable[[], object]]:
        yield partial(read, make())

    return Case(name, is_past, prepared)


def pack(name: str, is_past: bool, make: Callable[[], str], file: str = "mine.toml") -> Case:
    def read(data: bytes) -> object:
        found = read_pack(data, file)
        return summary(found), description(found, []), as_toml(found)

    return reading(name, is_past, read, lambda: make().encode())


def log(name: str, is_past: bool, make: Callable[[], bytes]) -> Case:
    return reading(name, is_past, lambda data: [check_run(run) for run in find_runs(data)[-50:]], make)


def field(name: str, is_past: bool, choice: str, key: str, make: Callable[[], str]) -> Case:
    @contextmanager
    def prepared() -> Iterator[Callable[[], object]]:
        game, text = undercroft.new("quest", 1, mode="table"), make()
        offer = next(each for each in game.choices if each.id.startswith(choice))
        yield lambda: game.choose(offer.id, **{key: text})

    return Case(name, is_past, prepared)


def request(
    name: str, is_past: bool, path: str, kind: str, make: Callable[[], Any], site: Any = LOCAL
) -> Case:
    @contextmanager
    def prepared() -> Iterator[Callable[[], object]]:
        with serving(site) as client:
            client.get(path)  # Its template is compiled once.

            def send(body: Any) -> None:
                answer = ask(client, "POST", path, body, JSON | {"content-type": kind})
                if answer.status >= 400:
                    raise undercroft.UndercroftError(f"{answer.status}, after {answer.taken >> 10:,} kB")

            yield partial(send, make())

    return Case(name, is_past, prepared)


def stream(unit: bytes, size: int, start: bytes = b"", end: bytes = b"") -> Iterator[bytes]:
    """With no length stated, so that only counting can refuse it."""
    return filter(None, chain([start], repeat(unit * (CHUNK // len(unit)), size // CHUNK), [end]))


def upload(unit: bytes, size: int, first: bytes = b"", is_file: bool = True) -> Iterator[bytes]:
    whole = multipart([], ("mine.txt", b"@")) if is_file else multipart([("log", "@")])
    start, end = whole.split(b"@")
    return stream(unit, size, start + first, end)


def entries(game: str, count: int, entry: str) -> str:
    return f'game = "{game}"\n' + "".join(entry.replace("#", str(number)) for number in range(count))


def monsters(count: int, more: str = "") -> str:
    fields = "name = 'M#'\ndefense = 9\nhp = 3\nrange = 1\nmove = 2\nattacks = [{att = 2, damage = 2}]\n"
    return entries("pocket", count, f"[monsters.m#]\n{fields}{more}")


def creatures(count: int, gear: int) -> str:
    lost = ",".join(f"'lost-#-{number}'" for number in range(gear))
    return entries(
        "frostgrave", count, f"[creatures.c#]\nname='C'\nstats={{move=6,health=9}}\ngear=[{lost}]\n"
    )


def classes(count: int) -> str:
    lost = ",".join(f"'lost-#-{number}'" for number in range(1000))
    fields = f"name='C#'\nhp=9\nload=9\nstats={list(STATS)}\nstarting=[]\nadvanced=[{lost}]\nkit=[]\n"
    return entries("quest", count, f"[classes.c#]\n{fields}")


def weapons(count: int) -> str:
    return entries("tiny", count, "[items.w#]\nname='W#'\nkind='weapon'\nreach='melee'\ntype='w#'\n")


def runs(lines: bytes) -> bytes:
    """As many as are shown, with nearly as many lines as a log may have."""
    run = _STAGE + lines * (1978 // lines.count(b"\n"))
    return b"".join(run.replace(b"#1", b"#%d" % number) for number in range(50))


def padded_save(values: str) -> bytes:
    return text_of("ktane").replace('"setup": {', '"setup": {"more": [' + values + "0], ", 1).encode()


def stuffed_save() -> bytes:
    """As many tables as a save may hold, in journal entries that are each inside their own limit."""
    save = json.loads(text_of("ktane"))
    event = {"kind": "note", "text": "", "data": {"more": "@@"}}
    last = save["journal"][-1]["number"]
    save["journal"] += [{"number": last + n, "kind": "move", "events": [event]} for n in range(1, 125)]
    return json.dumps(save).replace('"@@"', "[" + '{"a":{"b":0}},' * 9999 + "0]").encode()


def long_save() -> bytes:
    """A sample with its journal repeated to 63 MB."""
    save = json.loads(text_of("pocket"))
    entries = [json.dumps(each | {"number": "#"}, separators=(",", ":")).encode() for each in save["journal"]]
    start, end = json.dumps(save | {"journal": "@@"}, separators=(",", ":")).encode().split(b'"@@"')
    whole = bytearray(start + b"[")
    for number, entry in enumerate(chain(entries[:1], cycle(entries[1:])), 1):
        whole += entry.replace(b'"#"', b"%d" % number, 1) + b","
        if len(whole) > 62.5 * MB:
            break
    whole[-1:] = b"]" + end
    return bytes(whole)


def roll(text: str) -> object:
    return parse(text).roll(lambda sides: sides)


def odds(text: str) -> object:
    return distribution(parse(text))


def start(options: dict[str, Any]) -> object:
    return undercroft.new("frostgrave", 1, **options)


def with_packs(packs: list[Any]) -> object:
    return undercroft.new("pocket", 1, packs)


_STAGE = b"[Dungeon #1] Stage 1\n"
_STRIKE = b"[Dungeon #1] Wrong move : the roll is 9, the correct direction was right.\n"
_SERIAL = b"[SerialNumber] Randomizing Serial Number: A%dB\n"
_OTHER = b"[Another Module #1] Something that it logged\n"
_WIDE = "\N{DRAGON}".encode()
_LOGS = "/tools/ktane/log"
_LONG_KEY = "." + "a." * 30 + f'"{"b" * 300}"'
_WILD = "[solo.wilds.w#]\nnames=['W']\ndays={1-100='" + "x" * 7900 + "'}\n"

CASES = [
    reading("nothing", INSIDE, len, str),
    reading("save: 65 MB", PAST, undercroft.loads, lambda: b" " * 65 * MB),
    reading("save: 21 million lists", PAST, undercroft.loads, lambda: padded_save("[]," * 21_000_000)),
    reading("save: a million brackets deep", PAST, undercroft.loads, lambda: padded_save("[" * 10**6)),
    reading(
        "save: 2 million tables", PAST, undercroft.loads, lambda: padded_save('{"a":{"b":0}},' * 1_240_000)
    ),
    reading("save: 6 million texts", PAST, undercroft.loads, lambda: padded_save('"ab",' * 5_990_000)),
    reading("save: 2 million tables, spread out", INSIDE, undercroft.loads, stuffed_save),
    reading("save: a journal of 63 MB", INSIDE, undercroft.loads, long_save),
    pack("pack: 50 MB", PAST, lambda: "#" * 50 * MB),
    pack("pack: 100,000 brackets deep", PAST, lambda: "a = " + "[" * 100_000),
    pack("pack: a key of 45,000 parts", PAST, lambda: "a" + _LONG_KEY * 1450 + " = 1"),
    pack("pack: a million accents on one letter", PAST, lambda: "# a" + "\u0301\u0316" * 500_000),
    pack("pack: a number of 5 million digits", PAST, lambda: "[dungeon]\nwidth = 0x" + "f" * 5 * 10**6),
    pack("pack: 6,000 monsters", PAST, lambda: monsters(6000)),
    pack("pack: die tables that unfold to 500 MB", PAST, lambda: entries("quest", 640, _WILD)),
    pack("pack: 5 MB of escapes", INSIDE, lambda: '[help.a]\ntitle = "' + "\\n" * (NEARLY // 2) + '"'),
    pack(
        "pack: 5 MB of text",
        INSIDE,
        lambda: entries("pocket", 650, f"[help.h#]\ntitle='H'\ntext='{'x ' * 3990}'\n"),
    ),
    pack("pack: 900 monsters", INSIDE, lambda: monsters(900)),
    pack("pack: 900 monsters, each at fault", INSIDE, lambda: monsters(900, "specials = [{kind = 'k#'}]\n")),
    pack("pack: 45,000 keys that are missing", INSIDE, lambda: creatures(900, 50)),
    pack("pack: 45,000 keys that are missing, in Quest", INSIDE, lambda: classes(45)),
    pack("pack: 5 MB of symbols", INSIDE, lambda: "# " + ("\u0301\u0316" * 99 + "a") * 13_000),
    pack(
        "pack: 48,000 unknown fields",
        INSIDE,
        lambda: entries(
            "pocket", 980, "[monsters.m#]\n" + "".join(f"f{number}=1\n" for number in range(49))
        ).partition("\n")[2],
    ),
    pack("pack: 900 weapons", INSIDE, lambda: weapons(900)),
    pack(
        "pack: 900 misspelt entries", INSIDE, lambda: entries("pocket", 900, "[monsters.goblin#]\nhp = 2\n")
    ),
    pack(
        "pack: 900 professions' gear",
        INSIDE,
        lambda: (
            entries("pocket", 900, "[items.i#]\nname='I'\n")
            + "[professions.thief]\ngear=["
            + "".join(f"'x{number}'," for number in range(1000))
            + "]"
        ),
    ),
    reading(
        "pack: from Python, 100,000 entries",
        PAST,
        with_packs,
        lambda: [{"help": {f"h{number}": {"title": "H", "text": "x"} for number in range(100_000)}}],
    ),
    pack(
        "spreadsheet: 5 million cells",
        PAST,
        lambda: HEADER.replace(",", "\t") + "a\t" * (NEARLY // 2),
        "a.tsv",
    ),
    pack(
        "spreadsheet: cells of 120,000 characters",
        PAST,
        lambda: HEADER + ("Imp,9,3,1,2,1-2,2,summon 3 " + "imp/" * 30_000 + "imp\n") * 40,
        "a.csv",
    ),
    pack(
        "spreadsheet: 40 monsters with full cells",
        INSIDE,
        lambda: HEADER + ("Imp,9,3,1,2,1-2,2,summon 3 " + "imp/" * 240 + "imp\n") * 40,
        "a.csv",
    ),
    pack(
        "spreadsheet: 49,000 columns",
        INSIDE,
        lambda: HEADER.strip() + ",x" * 49_000 + "\n" + "-\n" * 40_000,
        "a.csv",
    ),
    pack(
        "stat lines: 5 MB of numbering",
        PAST,
        lambda: IMP + "\n" + ("tier " + "1) a " * 790 + "\n") * 1200,
        "a.txt",
    ),
    pack(
        "stat lines: 200 kB of numbering",
        INSIDE,
        lambda: IMP + "\n" + ("tier " + "1) a " * 790 + "\n") * 50,
        "a.txt",
    ),
    reading("dice: 10 MB", PAST, roll, lambda: "d6+" * (10 * MB // 3)),
    reading("dice: the odds of 100d1000", PAST, odds, lambda: "100d1000"),
    reading("dice: the odds of 100d24", INSIDE, odds, lambda: "100d24"),
    reading("dice: the odds of 100d6kh60", INSIDE, odds, lambda: "100d6kh60"),
    reading("dice: the odds of 100d1000kh2", INSIDE, odds, lambda: "100d1000kh2"),
    reading("dice: the odds of 100d1000kh12cs>500", INSIDE, odds, lambda: "100d1000kh12cs>500"),
    log("log: 65 MB", PAST, lambda: _OTHER * (65 * MB // len(_OTHER) + 1)),
    log("log: 3 million Dungeon lines", PAST, lambda: _STAGE * 3_000_000),
    log("log: 64 MB of other lines", INSIDE, lambda: (_WIDE + b"\xc2\xa0" + _OTHER) * 1_300_000 + _STAGE),
    log("log: 64 MB of brackets", INSIDE, lambda: b"[" * 63 * MB + _STAGE),
    log("log: 99,000 strikes", INSIDE, lambda: runs(_STRIKE)),
    log("log: 99,000 fights", INSIDE, lambda: runs(b"[Dungeon #1] Fighting A\n[Dungeon #1] Fighting B\n")),
    log(
        "log: 99,000 serials",
        INSIDE,
        lambda: (
            b"".join(_SERIAL % number for number in range(99_000))
            + b"".join(b"[Dungeon #%d] Stage 1\n" % number for number in range(50))
        ),
    ),
    field("character: 10 MB", PAST, "import", "character", lambda: "[" * 10 * MB),
    field("character: 59,000 brackets deep", INSIDE, "import", "character", lambda: '{"a":' + "[" * 59_000),
    field("post: 10 MB", PAST, "post", "text", lambda: "x" * 10 * MB),
    field("post: ten rolls of 100 dice", INSIDE, "post", "text", lambda: "[[100d1000]]" * 10),
    *(
        reading(f"post: Markdown of {unit!r}", INSIDE, as_html, lambda unit=unit: (unit * 10_000)[:10_000])
        for unit in ("[", "![", "[a](", "*a ", "*_", "> ", "- a\n", "`a``", "<a:", "&#", "[a]: ", "a\n")
    ),
    reading(
        "post: Markdown that repeats a long link",
        INSIDE,
        as_html,
        lambda: f"[a]: http://a/{'b' * 5000}\n\n" + "[a] " * 1240,
    ),
    reading("options: a name of 10 MB", PAST, start, lambda: {"name": "x " * 5 * MB}),
    reading("options: a million soldiers", PAST, start, lambda: {"soldiers": "thug," * 10**6}),
    request("request: 1 GB of JSON", PAST, "/api/games", "application/json", lambda: stream(b" ", 1024 * MB)),
    request(
        "request: JSON 60,000 deep",
        INSIDE,
        "/api/games",
        "application/json",
        lambda: b'{"options":' + b"[" * 60_000,
    ),
    request("request: 1 GB with no key", PAST, "/import", MULTIPART, lambda: upload(b"x", 1024 * MB), KEYED),
    request("request: a pack of 1 GB", PAST, "/packs", MULTIPART, lambda: upload(b"x", 1024 * MB)),
    request("request: a log of 1 GB", PAST, _LOGS, MULTIPART, lambda: upload(b"x", 1024 * MB)),
    request(
        "request: a form of 60 MB of escapes", PAST, _LOGS, FORM, lambda: stream(b"%41", 60 * MB, b"log=")
    ),
    request("request: a form of 60 MB of ampersands", PAST, _LOGS, FORM, lambda: stream(b"&", 60 * MB)),
    request(
        "request: 60 MB before the first part", INSIDE, _LOGS, MULTIPART, lambda: stream(b"\r\n", 60 * MB)
    ),
    request(
        "request: 60 MB of near boundaries", INSIDE, _LOGS, MULTIPART, lambda: upload(b"\r\n--edgeX", 60 * MB)
    ),
    request(
        "request: 60 MB of a part's header",
        INSIDE,
        _LOGS,
        MULTIPART,
        lambda: stream(b"a", 60 * MB, b"--edge\r\n"),
    ),
    request(
        "request: 60 MB after the last part",
        INSIDE,
        _LOGS,
        MULTIPART,
        lambda: stream(b"\r\n", 60 * MB, multipart([])),
    ),
    request(
        "request: a log of 63 MB", INSIDE, _LOGS, MULTIPART, lambda: upload(_OTHER, 63 * MB, _STAGE + _WIDE)
    ),
    request(
        "request: a pasted log of 63 MB",
        PAST,
        _LOGS,
        MULTIPART,
        lambda: upload(_OTHER, 63 * MB, _STAGE + _WIDE, False),
    ),
    request(
        "request: a log of 99,000 strikes",
        INSIDE,
        _LOGS,
        MULTIPART,
        lambda: multipart([], ("log", runs(_STRIKE))),
    ),
    request(
        "request: a pasted log of 7 MB",
        INSIDE,
        _LOGS,
        MULTIPART,
        lambda: upload(_OTHER, 7 * MB, _STAGE + _WIDE, False),
    ),
    request(
        "request: 5 MB of pasted quotes",
        INSIDE,
        "/packs",
        MULTIPART,
        lambda: multipart([("text", '"' * NEARLY + "\N{DRAGON}")]),
    ),
    request(
        "request: 5 MB of pasted tabs",
        INSIDE,
        "/packs",
        MULTIPART,
        lambda: multipart([("text", "\t" * NEARLY + "a")]),
    ),
]
