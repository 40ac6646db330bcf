"""The survey that comes with the package."""

import pytest

import platanina_widget as pw


@pytest.mark.parametrize("fair", [False, True])
def test_the_published_figures_cover_the_eight_games(fair):
    found = pw.published_survey(fair=fair)
    assert [found.rate(game).deals for game in pw.VARIANTS] == [1000] * 8
    assert list(found.to_pandas().columns) == ["variant", "seed", "verdict", "won"]
    with pytest.raises(pw.PlataninaError, match="is not in this survey"):
        pw.published_survey("kwadrat(passes=9)", fair=fair)


def test_no_deal_that_the_fair_player_won_is_published_as_anything_but_won():
    known, fair = (pw.published_survey(fair=it).to_pandas() for it in (False, True))
    both = known.merge(fair, on=["variant", "seed"], suffixes=["", "_fairly"])
    assert set(both.verdict[both.won_fairly]) == {"winnable"}


def test_the_published_figures_cover_the_relatives_and_name_any_larger_budget():
    assert {pw.published_survey(game).rate().deals for game in pw.RELATIVES} == {100}
    assert "searched again" in pw.published_survey("barykada").text()
    assert "searched again" not in pw.published_survey("kwadrat").text()
    assert "on 100 to 1,000 deals" in pw.compare("platanina", "limited").text()
