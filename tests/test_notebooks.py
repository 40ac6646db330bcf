"""The lessons and the manual's examples run."""

import html
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbconvert import LatexExporter

import platanina_widget as pw
from tests.cases import ROOT
from tests.polish import foreign

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
QUICK_LESSONS = ("01_play", "04_rule_differences", "10_puzzles")
POLISH_LESSONS = ("04_roznice_zasad", "06_po_polsku", "10_zadania")
RUNNABLE_PAGES = [
    "README.md",
    "docs/api.md",
    "docs/saving.md",
    "docs/contests.md",
    "docs/input.md",
    "docs/players.md",
    "docs/teach.md",
    "docs/write-a-solver.md",
    "docs/review.md",
    "docs/puzzles.md",
]


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(it, marks=[pytest.mark.in_ci] * (it.stem not in QUICK_LESSONS))
        for it in NOTEBOOKS
    ],
    ids=lambda path: path.stem,
)
def test_a_notebook_runs_cleanly(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in code), "notebooks are stored without their outputs"
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    printed = [out.text for cell in code for out in cell.outputs if out.get("name") == "stderr"]
    assert [text for text in printed if "Warning" in text or "Traceback" in text] == []
    results = [out.data for cell in code for out in cell.outputs if "data" in out]
    bare = [data["text/plain"] for data in results if list(data) == ["text/plain"]]
    assert [text for text in bare if re.search(r"\b[A-Z]\w+\([\w']", text)] == [], "not in words"
    if path.stem in POLISH_LESSONS:
        assert foreign(" ".join(shown_text(out) for cell in code for out in cell.outputs)) == []


def shown_text(output):
    """A widget's own words are read in the browser's tests."""
    data = output.get("data", {"text/plain": output.get("text", "")})
    if "application/vnd.jupyter.widget-view+json" in data:
        return ""
    page = BeautifulSoup(data.get("text/html") or html.escape(data["text/plain"]), "html.parser")
    return page.get_text(" ")


@pytest.mark.parametrize("page", RUNNABLE_PAGES)
def test_a_pages_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL
    )
    assert blocks
    exec("\n".join(blocks), {"pw": pw})


def test_every_public_name_is_in_the_api_page():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in pw.__all__ if not re.search(rf"`{name}\b", page)] == []


def test_the_manuals_links_lead_somewhere():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
        return {"", *(re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings)}

    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        text = page.read_text(encoding="utf-8")
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            assert not anchor or anchor in anchors(target), (page.name, file, anchor)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_lesson_needs_nothing_that_a_course_site_lacks(path):
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            assert not re.search(r"pandas|matplotlib|\.plot\(", cell.source)
        else:
            links = re.findall(r"\]\(([^)]+)\)", cell.source)
            assert set(links) <= {each.name for each in NOTEBOOKS}


def test_the_polish_lesson_has_the_english_ones_code():
    def outline(name):
        cells = nbformat.read(ROOT / f"notebooks/{name}.ipynb", as_version=4).cells
        code = (cell.source if cell.cell_type == "code" else "" for cell in cells)
        return [source.replace('pw.set_language("pl")\n', "") for source in code]

    assert outline("04_roznice_zasad") == outline("04_rule_differences")


def test_a_notebook_with_our_outputs_exports_to_latex_without_inkscape(tmp_path, monkeypatch):
    sources = [
        "import platanina_widget as pw\nw = pw.Solitaire(pw.miniature('kwadrat'), 1)\nw",
        "w.position",
        "w.game",
        "pw.review(w.game, time_limit=0, progress=False)",
        "pw.TraceExplorer(pw.solvers.greedy(w.position, trace=True))",
        "pw.SideBySide('platanina', 'kwadrat', seed=1)",
        "pw.published_survey().plot()",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    monkeypatch.setenv("PATH", "")
    latex, _ = LatexExporter().from_notebook_node(notebook)
    assert latex.count("t1: ") == 5
    assert "greedy: " in latex
    assert "The curve is the chance" in latex
