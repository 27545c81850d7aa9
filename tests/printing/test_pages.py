from tests.printing.paper import NAME, Printed, blank, filled
from tests.web.visiting import KEYED, Page, bearer, host_key, saved, seat_key, serving, stored


def test_each_form_downloads_what_the_command_would_print():
    game_id = saved(name=NAME)
    with serving() as client:
        forms = Page(client.get("/print").text).forms
        assert [form["id"] for form in forms] == ["pocket", "ktane", "frostgrave", "quest", "tiny"]
        assert client.get(forms[1]["action"], params=forms[1]["values"]).content == blank("ktane").pdf

        sheet = client.get("/print/pocket.pdf?sheet=adventure&paper=letter&monsters=cult&tier=1")
        assert sheet.headers["content-type"] == "application/pdf"
        assert "Mozozar" in Printed(sheet.content).text

        (form,) = Page(client.get(f"/games/{game_id}/print").text).forms
        assert form["values"]["sheet"] == ["adventure", "profession", "treasure", "rules"]
        sheet = client.get(form["action"], params=form["values"] | {"sheet": "adventure"})
        assert sheet.content == filled(stored(game_id), "adventure").pdf

        for query, words in (("paper=a3", "no paper"), ("sheet=map", "no sheet"), ("tier=x", "1 to 99")):
            refusal = client.get(f"/print/pocket.pdf?{query}")
            assert (refusal.status_code, words in refusal.text) == (400, True)
        assert client.get("/print/chess.pdf").status_code == 404


def test_letter_is_offered_first_where_it_is_used():
    with serving() as client:
        for language, first in (("en-US,en;q=0.9", True), ("en-GB", False), ("", False)):
            markup = client.get(f"/games/{saved('ktane')}/print", headers={"accept-language": language}).text
            assert ('value="letter" selected' in markup) == first


def test_a_seat_prints_only_its_own_view():
    game_id, other = saved("ktane", seats="two"), saved("ktane")
    expert = bearer(seat_key(game_id, "expert"))
    with serving(KEYED) as client:
        assert client.get(f"/games/{game_id}/print", headers=expert).status_code == 200
        assert (
            client.get(f"/games/{game_id}/print?seat=defuser", headers=bearer(host_key())).status_code == 200
        )
        for address in (
            "/print",
            "/print/ktane.pdf",
            f"/games/{game_id}/print.pdf?seat=defuser",
            f"/games/{other}/print.pdf",
        ):
            assert client.get(address).status_code == 401
            assert client.get(address, headers=expert).status_code == 403
