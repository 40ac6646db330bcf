"""No English word and no field's name reaches a Polish screen. Code may stand in `code` tags."""

from functools import partial

import pytest
from playwright.sync_api import expect

import platanina_widget as pw
from tests.browser.table import Table, show_table
from tests.polish import foreign

# What is seen, and what a screen reader or a tooltip says.
READ = """root => {
    const copy = root.cloneNode(true);
    for (const code of copy.querySelectorAll("code, kbd, style, [lang=en]")) code.remove();
    const nodes = [...copy.querySelectorAll("*")];
    const texts = nodes.flatMap(n => [...n.childNodes].map(c => c.nodeType === 3 ? c.data : ""));
    return [...texts, ...nodes.flatMap(n => ["aria-label", "title"].map(a => n.getAttribute(a)))]
        .join(" ");
}"""


@pytest.fixture
def polish(lab):
    lab.execute("pw.set_language('pl')")
    yield lab
    lab.execute("pw.set_language('en')")


def test_the_check_finds_what_it_should():
    shown = "Zagraj redeal, Plątanina (spaces=any_card), Back 0.5×"
    assert foreign(shown) == ["0.5×", "back", "redeal", "spaces", "spaces=any_card"]


@pytest.mark.in_ci
def test_the_table(polish):
    rules = "jaskinia(spaces=any_card, refill_size=1, ranks=5, pile_count=4)"
    table = show_table(polish, f"'{rules}', 1")
    polish.execute("w.play(['draw'] * 28, 'redeal draw'); w.review(time_limit=1, progress=False)")
    table.expect_step(30, 30)
    seen = []
    table.button("Podpowiedź").click()
    expect(table.notice).to_contain_text("Podpowiedź: ", timeout=90_000)
    table.button("Więcej").click()
    for tab in table.root.locator(".pw-tabs button").all():
        tab.click()
        table.answered()
        seen.append(table.root.evaluate(READ))
    table.button("Zasady").click()
    table.root.get_by_text("Zmień zasady").click()
    table.root.locator("[data-key=refill_size]").select_option("2")
    expect(table.notice).to_contain_text("Zasada „uzupełnianie po 2 karty” wymaga")
    assert foreign(" ".join([*seen, table.root.evaluate(READ)])) == []


@pytest.mark.in_ci
def test_side_by_side(polish):
    output = polish.show("pw.SideBySide('jaskinia', 'barykada', 'cierpliwosc(kings_in_suit=True)')")
    first = Table(output.locator(".pw-table").first)
    banner, seen = output.locator(".pw-banner > span"), []
    for example in output.locator(".pw-examples > button").all():
        before = banner.text_content()
        example.click()
        expect(banner).not_to_have_text(before)
        first.answered()
        seen.append(output.evaluate(READ))
        if (back := output.get_by_role("button", name="Cofnij do wspólnej")).count():
            back.click()
            expect(banner).to_contain_text("Spróbuj")
            seen.append(output.evaluate(READ))
    assert len(seen) > 15
    assert foreign(" ".join(seen)) == []


@pytest.mark.in_ci
def test_the_explorer(polish):
    search = "pw.solvers.best_first(pw.deal(pw.miniature('kwadrat', 3), 1), trace=True)"
    output = polish.show(f"pw.TraceExplorer({search})")
    output.get_by_role("button", name="Do wygranej").click()
    expect(output.locator(".pw-trace-caption").first).to_be_visible()
    assert foreign(output.locator(".pw-explorer").evaluate(READ)) == []


def test_what_cells_show(browser):
    pw.set_language("pl")
    small = pw.miniature("cierpliwosc(kings_in_suit=True)", 3)
    game, options = pw.Game(small, 1), {"workers": 1, "progress": False}
    game.play("draw draw")
    fair = pw.survey([small, "barykada"], 2, player=partial(pw.fair_player, effort=0.1), **options)
    shown = [
        fair,
        pw.survey(small, 2, **options),
        pw.published_survey(),
        pw.compare(*pw.VARIANTS, small),
        *map(pw.open_clauses, pw.VARIANTS),
        pw.review(game, progress=False),
        pw.rate_moves(game.position),
    ]
    chart = [text.get_text() for text in fair.plot().findobj(lambda it: hasattr(it, "get_text"))]
    with browser.new_page() as page:
        page.set_content("".join(each._repr_html_() for each in shown) + game.position.to_svg())
        assert (
            foreign(" ".join([page.locator("body").evaluate(READ), small.describe(), *chart])) == []
        )
