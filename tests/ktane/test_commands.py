from pathlib import Path

SAMPLE = Path(__file__).parent / "sample.log"


def test_solve_prints_each_step_as_json(cli):
    steps = cli.json("ktane", "solve", "--serial", "e76 ub3", "--fights", "6, 2")["steps"]
    assert steps[1:3] == [
        {"kind": "move", "stage": 2, "level": 1, "roll": 9, "press": "right"},
        {"kind": "fight", "after_stage": 2, "level": 1, "monster": "Bat", "number": 1, "presses": ["sword"]},
    ]
    assert len(steps) == 17


def test_solve_can_add_the_working_and_twitch_commands(cli):
    out = cli.text("ktane", "solve", "--serial", "E76UB3", "--fights", "1,2", "--working", "--twitch", "7")
    assert "stage 2 + previous roll 7 = 9" in out and "!7 block sword" in out


def test_an_odd_serial_warns_on_standard_error(cli):
    status, out, err = cli.attempt("ktane", "solve", "--serial", "O76UB3", "--json")
    assert (status, out[0], "is a zero" in err) == (0, "{", True)


def test_bad_input_gets_one_line(cli, tmp_path):
    (tmp_path / "empty.log").write_text("nothing")
    assert "no digit" in cli.refusal("ktane", "solve", "--serial", "ABCDEF")
    assert "from 1 to 14" in cli.refusal("ktane", "solve", "--serial", "E76UB3", "--fights", "15")
    assert "no Dungeon lines" in cli.refusal("ktane", "check", tmp_path / "empty.log")
    assert "No such file" in cli.refusal("ktane", "check", tmp_path / "missing.log")


def test_live_follows_piped_keys(cli):
    last = cli.text("ktane", "live", typed=["e76ub3", "ldl", "xdw"]).rpartition("Dungeon · ")[2]
    assert all(words in last for words in ("1 strike", "shield [SWORD]", "!1 sword", "Snake (2)"))


def test_check_explains_each_strike(cli):
    assert "Strike: A wrong arrow: the module wanted right." in cli.text("ktane", "check", SAMPLE)
    assert cli.json("ktane", "check", SAMPLE)["found"] == 2


def test_the_trainer_plays_in_the_terminal_and_the_help_lists_the_game(cli):
    out = cli.text("play", "ktane", "--set", "serial=E76UB3", typed=["r", "1", "left", "l"])
    assert "[ sword ]" in out and "previous roll 7" in out and "You have lost" in out
    assert "ktane" in cli.text("--help")
