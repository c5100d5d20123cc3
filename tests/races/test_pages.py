"""What a race's host, members and visitors see."""

import csv
import io

import pytest

from tests.support.markup import parse
from tests.support.player import HTMX, Player
from tests.support.races import HostedRace
from web.races import rounds
from web.rendering.share_links import ShareLink


@pytest.fixture(autouse=True)
def known_board(monkeypatch):
    """A row of mines walls the first click in, so that it never wins."""

    def deal(plan):
        grid = plan.settings.grid
        mines = "*" * plan.settings.mines.total
        return rounds.Layout(grid, ("." * grid.width * 2 + mines).ljust(grid.size, ".")), 0

    monkeypatch.setattr(rounds.RoundPlan, "deal", deal)


@pytest.fixture
def race(app):
    return HostedRace(app, "Ann", "Bob")


def names(element):
    return [name.text for name in element.all("bdi")]


def refused(player, url, status, **fields):
    response = player.client.post(url, data=fields)
    assert response.status_code == status
    return parse(response.text)


def member_url(race, index):
    item = race.host.get(race.url).id("race-members").all("li")[index]
    return f"{race.url}/members/{item['id'].removeprefix('member-')}"


def test_a_code_leads_to_its_race_however_it_is_typed(race, ann):
    for typed in (" ".join(race.code.lower()), f"https://example.org{race.url}/"):
        assert ann.client.get("/races", query_string={"code": typed}).location == race.url


@pytest.mark.parametrize(
    ("url", "typed"), [("/races?code=<b>", "<b>"), ("/races/AAAAAA", "AAAAAA")]
)
def test_a_wrong_code_is_kept_for_correcting(ann, url, typed):
    page = ann.get(url, 404)
    assert page.id("code")["value"] == typed
    assert "no race with that code" in page.id("why-code").text


def test_the_entrance_lists_only_ones_own_races(race, ann, clock):
    assert "You are the host" in race.host.get("/races").id("recent-races").text
    assert race.code in race.members[0].get("/races").id("recent-races").text
    assert ann.get("/races").id("recent-races") is None
    clock.advance(8 * 86400)
    assert race.host.get("/races").id("recent-races") is None


def test_the_advice_for_a_local_network_keeps_the_port(race):
    advice = parse(race.host.client.get(race.url, base_url="http://localhost:8741").text)
    assert "--share --port 8741" in advice.id("race-local").text


def test_only_the_host_gets_the_invitation_and_the_tools(race, ann):
    page = race.host.get(race.url)
    assert page.id("race-code").text == race.code
    assert names(page.id("race-members")) == ["Ann", "Bob"]
    assert page.id("race-qr").all("path")
    assert not page.all(having="style")
    assert "--share" in page.id("race-local").text
    for other in (race.members[0], ann):
        page = other.get(race.url)
        assert not any(map(page.id, ("start-round", "race-hosting", "race-local")))
        assert bool(page.id("race-join")) == (other is ann)


def test_an_address_that_others_cannot_reach_is_known():
    local = ["localhost:8000", "a.localhost", "127.0.0.1:8000", "[::1]:8000", "0.0.0.0"]
    hosts = [*local, "192.168.1.20:8000", "localhost.example.org"]
    assert [host for host in hosts if ShareLink(f"http://{host}/races/A").is_local] == local
    assert ShareLink("http://[::1]:8000/races/A").port == ":8000"


@pytest.mark.parametrize("part", ["", "/standings"])
def test_a_poll_gets_nothing_until_something_changes(race, ann, part):
    seen = {"version": ann.get(race.url).id("race-version")["value"]}
    assert ann.client.get(race.url + part, query_string=seen, headers=HTMX).status_code == 204
    race.join("Cat")
    changed = ann.client.get(race.url + part, query_string=seen, headers=HTMX)
    assert changed.status_code == 200
    assert "<html" not in changed.text


def test_a_refused_form_keeps_what_was_typed(race, ann):
    rename = f"{member_url(race, 1)}/rename"
    for player, url, status, form, fields, why in [
        (ann, f"{race.url}/join", 409, "join", {"name": "ANN"}, "already"),
        (race.host, rename, 400, f"rename-{rename.split('/')[-2]}", {"name": "x" * 25}, "too long"),
        (race.host, f"{race.url}/start", 400, "plan", {"minutes": "31"}, "1 to 30"),
        (ann, "/races", 400, "plan", {"minutes": "31"}, "1 to 30"),
    ]:
        page = refused(player, url, status, **fields)
        assert why in page.id(f"why-{form}").text
        assert fields.items() <= {(e["name"], e["value"]) for e in page.all("input", "value")}
        answer = player.send(url, **fields)
        assert (answer.status_code, answer.headers["HX-Retarget"]) == (status, f"#why-{form}")
        assert why in answer.text


def test_a_refusal_whose_form_has_gone_is_still_shown(race):
    race.start()
    assert "End it before" in refused(race.host, f"{race.url}/start", 409).text
    assert "HX-Retarget" not in race.host.send(f"{race.url}/start").headers


@pytest.mark.both_databases
def test_only_a_member_who_has_not_seen_the_board_is_sent_there(race, clock):
    ann, _ = race.members
    race.host.submit(f"{race.url}/start")
    clock.advance(2)
    page = ann.get(race.url)
    assert (page.id("race-countdown").text, page.id("race-play")) == ("3", None)
    clock.advance(3.001)
    assert "data-at-once" in ann.get(race.url).id("race-play")
    game = race.play(ann)
    assert "data-at-once" not in ann.get(race.url).id("race-play")
    ann.finish(game)
    assert ann.get(race.url).id("race-play") is None
    late = race.join("Cat").get(race.url)
    assert late.id("race-play") is None
    assert "from the next one" in late.id("race-you").text


def test_a_removed_member_is_told(race):
    ann = race.members[0]
    seen = {field["name"]: field["value"] for field in ann.get(race.url).id("race-seen")}
    race.host.submit(f"{member_url(race, 0)}/remove")
    page = ann.get(race.url, **seen)
    assert "removed you" in page.id("race-you").text
    assert page.id("race-join") is None


def test_a_closed_race_offers_join_only_to_its_host(race, ann):
    race.host.submit(f"{race.url}/door", closed="on")
    page = ann.get(race.url)
    assert "closed" in page.id("race-door").text
    assert page.id("race-join") is None
    assert "closed" in refused(ann, f"{race.url}/join", 409, name="Cat").text
    assert race.host.get(race.url).id("race-join")


def test_results_keep_their_settings_when_the_next_round_is_called_off(race):
    race.start(minutes=2)
    race.host.submit(f"{race.url}/finish")
    race.host.submit(f"{race.url}/start", level="expert", variant="knight", minutes=9)
    race.host.submit(f"{race.url}/finish")
    assert race.host.get(race.url).id("race-settings").text == "Beginner · Classic · 2 minutes"


@pytest.mark.both_databases
def test_no_move_gives_no_points(race, clock):
    ann, bob = race.members
    cat = race.join("Cat")
    race.start()
    bob.submit(f"{race.url}/play")
    cat.move(cat.submit(f"{race.url}/play"), "flag:5,5")
    clock.advance(300)
    for _computed_and_then_stored in range(2):
        page = ann.get(race.url)
        assert page.id("totals").text == "Cat 3 Ann 0 Bob 0"
        assert "no move" in page.id("race-you").text
        race.host.submit(f"{race.url}/door")


def test_a_host_who_plays_has_a_link_from_the_board_to_the_controls(race):
    race.host.submit(f"{race.url}/join", name="Teacher")
    race.start()
    assert race.host.get(race.play(race.host)).id("race-controls")["href"] == race.url
    assert "data-at-once" not in race.host.get(race.url).id("race-play")
    ann = race.members[0]
    assert ann.get(race.play(ann)).id("race-controls") is None


def test_a_round_shows_bars_and_then_a_podium_with_replays(race, clock):
    ann, bob = race.members
    race.start()
    ann.lose(lost := race.play(ann))
    clock.advance(20)
    bob.finish(won := race.play(bob))
    page = race.host.get(race.url)
    first, second = page.id("standings").all("tr", "data-percent")
    assert (names(first), first["data-percent"], "data-ms" in first) == (["Bob"], "100", True)
    assert (second.all("td")[1].text, "data-ms" in second) == ("1", False)
    assert second.all("progress")[0]["value"] == second["data-percent"]
    assert not page.cells
    assert not page.id("standings").all("a")

    race.host.submit(f"{race.url}/finish")
    page = race.host.get(race.url)
    assert names(page.id("podium")) == ["Bob", "Ann"]
    assert page.id("totals").text == "Bob 2 Ann 1"
    links = [link["href"] for link in page.id("standings").all("a")]
    assert links == [f"{won}/replay", f"{lost}/replay"]
    assert page.id("start-round").text == "Start the next round"


def test_names_stay_text_in_the_results(app):
    risky = ["=1+1", "+a", "-a", "@a", "\u200b=a", "\uff1db", "007"]
    plain = ["Ærlig Øst-Ås", 'a";=1,b']
    race = HostedRace(app, *risky, *plain)
    for _ in range(2):
        race.start()
        race.host.submit(f"{race.url}/finish")
    url = f"{race.url}/results.csv"
    data = race.host.client.get(url).data
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    shown = [f"'{name}" for name in risky] + plain
    assert [(row["Round"], row["Name"]) for row in rows] == [(n, s) for n in "12" for s in shown]
    assert {(row["Points"], row["Points in all"]) for row in rows} == {("0", "0")}
    norwegian = race.host.client.get(url, headers={"Accept-Language": "nb"})
    assert norwegian.text.startswith('\ufeff"Navn";')
    for other in (race.members[0], Player(app)):
        other.get(url, 403)
