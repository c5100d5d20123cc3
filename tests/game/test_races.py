from random import Random

from game.races import CODE_LETTERS, Performance, generate_code, is_code, rank_round


def ranked(*efforts, **options):
    return [(each.place, each.points) for each in rank_round(efforts, **options)]


def test_clears_rank_by_time_and_the_rest_by_share():
    efforts = (
        Performance(0.9),
        Performance(1, 50_000),
        Performance(),
        Performance(1, 20_000, mines_hit=3),
    )
    assert ranked(*efforts) == [(3, 2), (2, 3), (4, 1), (1, 4)]


def test_equals_share_a_place_and_its_points():
    efforts = (
        Performance(1, 9000),
        Performance(1, 9000),
        Performance(0.5),
        Performance(0.5, mines_hit=1),
        Performance(),
    )
    assert ranked(*efforts) == [(1, 5), (1, 5), (3, 3), (3, 3), (5, 1)]


def test_a_programs_clear_is_last_unless_allowed():
    efforts = Performance(1, 100, is_program=True), Performance(1, 9000), Performance()
    assert ranked(*efforts) == [(3, 1), (1, 3), (2, 2)]
    assert ranked(*efforts, allows_programs=True) == [(1, 3), (2, 2), (3, 1)]


def test_a_percentage_is_exact_and_full_only_for_a_clear():
    efforts = Performance(29 / 100), Performance(2 / 3), Performance(1), Performance(1, 0)
    assert [effort.percent for effort in efforts] == [29, 66, 99, 100]


def test_a_code_has_no_look_alikes_and_is_read_however_it_is_typed():
    assert not set(CODE_LETTERS) & set("0OQ1IL2Z5S6G8B")
    code = generate_code(Random(1))
    assert is_code(code)
    assert not any(map(is_code, (code[:5], code + "A", code[:5] + "0")))
