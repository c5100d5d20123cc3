import pytest

from game.errors import BadInput
from models import BlockedName, Player, db
from tests.support.database import count_rows
from tests.support.long_history import check_standings, make_veteran
from tests.support.markup import parse
from tests.support.player import get_game_id
from web.account import prompts
from web.queries.blocked_names import block_key, plain_spelling
from web.queries.player_names import parse_name

CORRECT, REMOVE = "/player/names/correct", "/player/names/remove"


def save(player, game, name, *ticked):
    """Sends the result's form as a browser would."""
    fields = {"name": [name]}
    [form] = [form for form in player.get(game).all("form") if form.id("name")]
    for field in form.all("input", having="type"):
        if field["type"] == "hidden" or "checked" in field or field["name"] in ticked:
            fields.setdefault(field["name"], []).append(field["value"])
    return player.post("/player", **fields)


def listed(player):
    return [heading.text for heading in player.get("/player").all("h3")]


def row_of(app):
    with app.app_context():
        return db.session.query(Player).one()


@pytest.mark.parametrize(
    "name",
    [
        *("\ufffc", "\ufffc \u200d", "\U0001d159", "\uffff", "a" + "\u0316" * 10),
        *("\u200d".join("😀" * 60), "\u200d".join("😀" * 5), "\u1100" * 11),
    ],
)
def test_blanks_and_long_chains_are_refused(name):
    with pytest.raises(BadInput, match=r"visible|too long"):
        parse_name(name)


def test_the_longest_emoji_and_stacked_letters_are_names():
    kiss = "👩🏻\u200d❤\ufe0f\u200d💋\u200d👨🏼"
    scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
    for name in (kiss * 24, scotland, "Nguyễn", "लक्ष्मी", "น้ำผึ้ง"):
        assert parse_name(name) == name


def test_a_block_ignores_case_spaces_and_accents_but_tells_other_names_apart():
    same = ("B J Ø R N  Łæ", "bjo\u0345rn\u200blǽ", "\uff22jörn\ufffcłae")
    assert {plain_spelling(name) for name in same} == {"bjornlae"}
    keys = [block_key(name) for name in ("\u00b4", "\u00a8", "😀", "李", "bjorn", "barn")]
    assert all(keys)
    assert len(set(keys)) == len(keys)


def test_a_blocked_name_is_refused_wherever_it_is_typed(app, ann):
    game = ann.win(10, "Ann")
    with app.app_context():
        db.session.add(BlockedName(key=plain_spelling("Rude")))
        db.session.commit()
    for url, fields in [
        ("/player", {"game": get_game_id(game)}),
        ("/player", {"take_unnamed": "off", "correct": "Ann"}),
        (CORRECT, {"old": "Ann"}),
    ]:
        assert "not allowed" in ann.post(url, 400, name="r Ü đe", **fields).text
    assert listed(ann) == ["Ann 1 win in use"]


@pytest.mark.both_databases
def test_unnamed_wins_are_taken_over_only_when_asked(ann, monkeypatch):
    ann.win(5)
    ann.win(6)
    game = ann.win(20)
    assert "on 2 other wins" in save(ann, game, "Dora").id("name-offers").text
    assert ann.scores() == [("Anonymous", 5), ("Dora", 20)]
    monkeypatch.setattr(prompts, "MAX_COUNTED", 1)
    assert "on over 1 other" in ann.get(game).id("name-offers").text
    assert save(ann, game, "Dora", "take_unnamed").id("take-unnamed") is None
    assert ann.scores() == [("Dora", 5)]


def test_a_typo_is_corrected_on_earlier_wins_only_when_asked(ann):
    ann.win(5, "Smaa")
    game = ann.win(20)
    assert "correct 1 other win saved as Smaa" in ann.get(game).id("name-offers").text
    still_offered = save(ann, game, "Sam").id("correct")["value"]
    assert ann.scores() == [("Smaa", 5), ("Sam", 20)]
    ann.post("/player", name="Sam", game=get_game_id(game), correct=still_offered)
    assert ann.scores() == [("Sam", 5)]


def test_a_name_can_be_set_before_a_first_win(app, ann):
    assert "/player" in [link["href"] for link in ann.get("/stats").all("a")]
    assert (listed(ann), count_rows(app, Player)) == ([], 0)
    answer = ann.client.post("/player", data={"name": "Ann", "stay": "on"})
    assert "The name is saved." in ann.get(answer.location).text
    ann.win(10)
    assert ann.scores() == [("Ann", 10)]


@pytest.mark.both_databases
def test_each_name_is_corrected_or_taken_off_in_all_its_spellings(ann, bob):
    bob.win(4, "Kim")
    for seconds, name in (5, "kim"), (6, "KIM"), (7, "Ann"):
        ann.win(seconds, name)
    assert [line.casefold() for line in listed(ann)] == ["ann 1 win in use", "kim 2 wins"]
    ann.post(CORRECT, old=" kim ", name="KIM")
    assert ann.scores() == [("Kim", 4), ("KIM", 5), ("Ann", 7)]
    ann.post(REMOVE, old="ann")
    ann.win(3)
    assert ann.scores() == [("Anonymous", 3), ("Kim", 4), ("KIM", 5)]
    for old in ("Ann", "Anonymous", "", "\0"):
        assert "You have no name" in ann.post(REMOVE, 400, old=old).text


def test_a_new_name_is_dated_and_a_repeated_one_is_not(app, ann, clock):
    ann.post("/player", name="Smaa")
    first = row_of(app).named_at
    clock.advance(1)
    ann.post("/player", name="Smaa")
    assert row_of(app).named_at == first
    ann.post(CORRECT, old="Smaa", name="Sam")
    assert (row_of(app).name, row_of(app).named_at) == ("Sam", first + 1000)


def test_a_refused_name_stays_in_its_field(ann):
    ann.post("/player", name="Ann")
    for url, fields, field in ("/player", {}, "name"), (CORRECT, {"old": "Ann"}, "name-1"):
        answer = ann.client.post(url, data={"name": "x" * 25, **fields})
        page = parse(answer.text)
        assert (answer.status_code, page.id(field)["value"]) == (400, "x" * 25)
        assert "too long" in page.id("refusal").text


@pytest.mark.both_databases
def test_changes_in_a_row_all_complete(app):
    player = make_veteran(app, 18)
    player.post("/player", name="Smaa")
    player.post(CORRECT, old="Smaa", name="Sam")
    player.post(REMOVE, old="Sam")
    player.post("/player", name="Kim")
    player.post("/player", name="Ann", take_unnamed="off", correct="Kim")
    assert listed(player) == ["Ann 12 wins in use"]
    check_standings(app, player)
