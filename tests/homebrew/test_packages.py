"""Pocket Dungeon packages, from files as people really save them."""

import pytest

from undercroft import BadPack, read_pack

CLEAN = """name,def,hp,range,move,att,damage
Kobolds,9,3,1,2,1-2,2
Gremlins d'Été,10,4,2,1,1-3,3
Hobgoblins,11,6,1,0,1,4
Ragnar the Ogre,13,12,1,2,1-2,5
"""
LINES = """Kobolds (Def9 HP3 R1 M2 Att1-2 D2)
Gremlins d'Été (Def10 HP4 R2 M1 Att1-3 D3)
Hobgoblins (Def11 HP6 R1 M0 Att1 D4)
Ragnar the Ogre (Def13 HP12 R1 M2 Att1-2 D5)
"""
KEYS = ["cave-kobolds", "cave-gremlins-d-été", "cave-hobgoblins", "cave-ragnar-the-ogre"]


def monster(name, defense, hp, reach, move, att, damage, **more):
    numbers = {"defense": defense, "hp": hp, "range": reach, "move": move}
    return {"name": name, **numbers, "attacks": [{"att": att, "damage": damage}], **more}


MONSTERS = [
    monster("Kobolds", 9, 3, 1, 2, 2, 2),
    monster("Gremlins d'Été", 10, 4, 2, 1, 3, 3),
    monster("Hobgoblins", 11, 6, 1, 0, 1, 4),
    monster("Ragnar the Ogre", 13, 12, 1, 2, 2, 5, boss=True),
]
PACK = {
    "format": 1,
    "game": "pocket",
    "name": "cave",
    "packages": {"cave": {"name": "cave", "tiers": [KEYS]}},
    "monsters": dict(zip(KEYS, MONSTERS, strict=True)),
}


def read(text, file="cave.csv"):
    return read_pack(text if isinstance(text, bytes) else text.encode(), file)


def refusal(text, file="cave.csv"):
    with pytest.raises(BadPack) as caught:
        read(text, file)
    return str(caught.value)


def each_row(change, separator=","):
    return "\n".join(separator.join(change(line.split(","))) for line in CLEAN.splitlines())


SPREADSHEETS = {
    "clean": CLEAN,
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.replace("1-2", "1\u20132").encode("cp1252"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";").replace(";9;", ";9,0;"),
    "capitals": CLEAN.replace("name,def,hp,range,move,att,damage", "NAME,Def,HP,Range,MOVE,Att,Damage"),
    "the booklet's headings": CLEAN.replace("range,move,att,damage", "R,M,Att,D"),
    "column order": each_row(lambda cells: cells[::-1]),
    "stray spaces": each_row(lambda cells: [f" {cell}\u00a0" for cell in cells]),
    "quotes": each_row(lambda cells: [f'"{cell}"' for cell in cells]),
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n,,,,,,\n\n"),
    "a title": "My monsters, v2;,,,\n[Cave]\n\n" + CLEAN,
    "other columns": each_row(lambda cells: ["", *cells, "notes"]),
    "a Markdown table": each_row(lambda cells: ["", *cells, ""], " | ").replace("\n", "\n|---|---|\n", 1),
    "an en dash": CLEAN.replace("1-2", "1\u20132").replace("1-3", "1 \u2014 3"),
    "kept as text": CLEAN.replace("1-2", "'1-2").replace("1-3", '"=""1-3"""'),
    "separate accents": CLEAN.replace("É", "E\u0301"),
}
PASTED = {
    "clean": LINES,
    "numbered in a paragraph": "Cave package 1. "
    + LINES.replace(")\n", ") 2. ", 2).replace("\nRag", " 4. Boss: Rag"),
    "loosely": "My cave\n\n"
    + LINES.replace("Def", "def ").replace(" HP", ", hp: ").replace("1-2", "1\u20132"),
    "a title in brackets": "[Cave]\n" + LINES.replace("Att1-3", "Att1 to 3"),
    "another order": LINES.replace("Def9 HP3", "HP3 Def9"),
    "UTF-16": LINES.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("text", SPREADSHEETS.values(), ids=SPREADSHEETS)
def test_a_spreadsheet(text):
    assert read(text) == PACK


@pytest.mark.parametrize("text", PASTED.values(), ids=PASTED)
def test_pasted_lines(text):
    assert read(text, "cave.txt") == PACK


@pytest.mark.parametrize(
    "date",
    [
        *("2-Jan", "1-Feb", "Jan-02", "02-Jan-26", "Jan 2, 2026", "2. Jän", "01-févr", "2 January 2026"),
        *("01/02/2026", "2/1/26", "02.01.2026", "2026-01-02", "2026-02-01 00:00:00", "1/2", "46024", "46054"),
    ],
)
def test_a_date_with_one_legal_reading_is_recovered(date):
    assert read(CLEAN.replace("2,1-2,2", f'2,"{date}",2')) == PACK


@pytest.mark.parametrize("date", ["3-Apr", "7-Jan", "1-Oct", "02/03/2026", "2026-12-25", "Feb-26", "46100"])
def test_any_other_date_names_the_cause(date):
    message = refusal(CLEAN.replace("2,1-2,2", f"2,{date},2"))
    assert message.startswith(f"cave.csv: row 2 (Kobolds), att: '{date}' is a date that a spreadsheet made")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2,1-2,2", "2,2-3,2", "row 2 (Kobolds), att: An attack hits on a range from 1"),
        ("2,1-2,2", "2,1-7,2", "row 2 (Kobolds), att: An attack hits on a range from 1, up to 6"),
        ("2,1-2,2", "2,1.2,2", "row 2 (Kobolds), att: It takes a range such as 1-2"),
        ("2,1-2,2", "2,01/02/03,2", "row 2 (Kobolds), att: It takes a range such as 1-2"),
        ("2,1-2,2", "2,1-2 & 1-3,2", "damage: There are 2 attacks in att"),
        ("9,3", "9,0", "row 2 (Kobolds), hp: It takes a whole number from 1 to 999, not '0'"),
        ("9,3", "9.5,3", "def: It takes a whole number"),
        ("9,3", "1.000,3", "def: It takes a whole number"),
        ("9,3", ",3", "def: It takes a whole number from 0 to 999, not nothing"),
        ("Kobolds,", "Kobolds, small,", "row 2: It has more cells than the header"),
        ("damage", "damge", "row 1, damage: The header has no such column. Did you mean it by 'damge'?"),
        ("move", "R", "row 1, range: Two columns have this heading"),
        ("Kobolds,9,3,1,2,1-2,2\n", "", "It has 3 monsters. A package needs 4 for each tier"),
        ("Kobolds", '"Kobolds', "look for a quote that is never closed"),
        ("2,1-2,2", '2,"1, 3",2', "att: It takes a range such as 1-2"),
        ("damage\n", "damage,special\n,,,,,,,stun 4\n", "It has 5 monsters"),
        (
            "damage\nKobolds,9,3,1,2,1-2,2",
            "damage,\nKobolds,9,3,1,2,1-2,2,stun 4",
            "in a column with no heading",
        ),
        ("damage\nKobolds,9,3,1,2,1-2,2", "damage,tier\nKobolds,9,3,1,2,1-2,2,2", "sort the rows by tier"),
        ("Hob", "name,hp,def,range,move,att,damage\nHob", "a second header"),
        ("name,def,hp,range,move,att,damage\n", "", "It has no header with the columns"),
    ],
)
def test_a_wrong_spreadsheet_says_where_and_what(old, new, message):
    assert message in refusal(CLEAN.replace(old, new, 1))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Kobolds", "Boss: Kobolds", "line 1 (Kobolds), boss: A tier's boss comes fourth"),
        ("D2)", "D2) Special: stun 4;\npoison 3 D1", "line 2: 'poison 3 D1' is not understood"),
        ("Ragnar the ", "Ragnar the\n", "line 4: 'Ragnar the' is not understood"),
        ("D2)", "D2) Special: ranged 3 R3 D6 boulder, stun 5", "Put ; between specials"),
        ("D2)", "D2) Special: stun 4-3", "line 1 (Kobolds), special: Write it as in `stun 4`"),
        (" M2", "", "line 1 (Kobolds), move: It takes a whole number"),
        ("HP3", "HP3 HP4", "line 1 (Kobolds), hp: It is given twice"),
        ("Att1-2", "Atk1-2", "Did you mean 'att'?"),
        ("D2)", "D2", "line 1: Put the numbers in brackets"),
        ("D2)", "D2) and it flies", "'and it flies' is not understood"),
        ("D2)", "D2) Special: posion 3 D1", "special: There is no special 'posion'. Did you mean 'poison'?"),
        ("D2)", "D2) Special: poison", "Write it as in `poison 3 D1`"),
        ("D2)", "D2) Special: when it rolls a 3 it spits (R3 D6)", "cannot be read from a sentence"),
        ("D2)", "D2) Special: summon 3 impp", "Did you mean 'imp'?"),
        ("D2)", "D2) Special: stun 3-4; poison 4 D1", "The poison and the stun overlap on 4"),
    ],
)
def test_a_wrong_line_says_where_and_what(old, new, message):
    assert message in refusal(LINES.replace(old, new, 1), "cave.txt")


def test_specials_further_attacks_and_a_second_tier():
    second = LINES.replace("D2)", "D2)\nSpecial: horde +2; unholy").replace(
        "Att1-2 D5)",
        ") Attack 1 claw: (Att1-3 D5) Attack 2 tail: (Att1-2 D6) Special: summon 4-5 Imp/Kobolds",
    )
    pack = read(LINES + "Tier 2\n" + second, "cave.txt")
    kobolds, *_, boss = (pack["monsters"][key] for key in pack["packages"]["cave"]["tiers"][1])
    assert kobolds == MONSTERS[0] | {"unholy": True, "specials": [{"kind": "horde", "amount": 2}]}
    assert boss["attacks"] == [{"att": 3, "damage": 5}, {"att": 2, "damage": 6}]
    assert boss["specials"] == [{"kind": "summon", "on": [4, 5], "monsters": ["imp", "cave-kobolds-5"]}]


def test_a_monster_with_a_stock_name_leaves_the_stock_one_alone():
    pack = read(CLEAN.replace("Kobolds", "Skirmisher"), "kobold.csv")
    assert "kobold-skirmisher" not in pack["monsters"]


def test_a_package_with_a_stock_name_leaves_the_stock_one_alone():
    assert list(read(CLEAN, "undead.csv")["packages"]) == ["my-undead"]


def test_a_summons_is_of_the_summoners_own_tier_and_a_cell_may_have_a_special_a_line():
    tier = CLEAN.partition("\n")[2].replace(",5\n", ',5,"summon 3 Kobolds\nstun 4"\n')
    pack = read("name,def,hp,range,move,att,damage,special\n" + tier * 2)
    for first, *_, boss in pack["packages"]["cave"]["tiers"]:
        summon, stun = pack["monsters"][boss]["specials"]
        assert (summon["monsters"], stun["on"]) == ([first], [4, 4])


def test_a_special_that_ends_in_a_number_keeps_it_in_a_numbered_paragraph():
    pack = read("1. " + LINES.replace("D2)\n", "D2) Special: stun 4. 2. ", 1), "cave.txt")
    assert pack["monsters"]["cave-kobolds"]["specials"] == [{"kind": "stun", "on": [4, 4]}]


def test_a_workbook_is_not_mistaken_for_text():
    assert "save the sheet as CSV" in refusal(b"PK\x03\x04" + bytes(50), "cave.xlsx")
