"""The wording that games share."""

from undercroft.engine.text import by_faces, counted


def test_repeats_are_counted_in_the_order_first_met():
    assert counted(["Wolf", "Ghoul", "Wolf"]) == "Wolf x2, Ghoul"
    assert counted([]) == ""


def test_only_neighbouring_faces_of_a_table_are_joined():
    assert list(by_faces("aabaaa")) == [("1-2", "a"), ("3", "b"), ("4-6", "a")]
