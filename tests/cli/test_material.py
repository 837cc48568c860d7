"""The help texts and the bundled games say true things."""

import json
import re

from test_command import run
from transcript import ROOT


def library_text():
    return "".join(path.read_text() for path in sorted(ROOT.glob("games/*.game")))


def test_every_library_game_has_an_example_and_a_check(grundy, folder):
    pieces = re.split(r"\n\n(?=## )", library_text())
    games = [(found[1], piece) for piece in pieces if (found := re.search(r"^game (\w+)", piece, re.M))]
    assert len(games) == len(re.findall(r"^game ", library_text(), re.M))
    listing = run(grundy, folder, "-e", "games")[1]
    for name, piece in games:
        example = re.search(r"^## Example: (.*)", piece, re.M)[1]
        assert name in example and "\ncheck " in piece and f"\n  {name}" in listing, name
        assert run(grundy, folder, "-e", f"outcome({example})")[1] in [f"{letter}\n" for letter in "NPDLR"], name


def test_every_name_has_help_whose_example_runs(grundy, folder):
    names = run(grundy, folder, "-e", "help")[1].split("about\n")[1].split()
    pages = run(grundy, folder, stdin="".join(f"help {name}\n" for name in names).encode())
    assert pages[0] == 0 and "No help" not in pages[1]
    examples = re.findall(r"Example: (.*)", pages[1])
    assert len(examples) > 10
    for example in examples:
        assert run(grundy, folder, "-e", example)[0] == 0, example


def test_every_statement_of_a_game_has_a_whole_game_that_runs(grundy, folder):
    words = """game let pile token board graph var move take split step slide replace remove cut choose require become
               when win if for"""
    for word in words.split():
        page = run(grundy, folder, "-e", f"help {word}")[1]
        game, query = re.search(r"Example: (game .*)\n +Then try: (.*)", page).groups()
        status, out, err = run(grundy, folder, "-e", game, "-e", query)
        assert re.search(rf"\b{word}s?\b", game) and (status, err) == (0, "") and out not in ("", "[]\n"), (word, err)


def test_help_finds_the_terms_of_the_textbooks(grundy, folder):
    pages = {"heap": "pile n", "Heaps": "pile n", "P-positions": "previous player", '"n position"': "N-position",
             "sprague": "one Nim pile", "Sprague-Grundy": "one Nim pile", "grundy value": "mex", "nim sum": "binary",
             "misère play": "misere", "split into": "split into 0..2", "take all": "take", "graphs": "petersen",
             "octal codes": "octal", "csv": "rows", "bin": "binary"}
    for words, piece in pages.items():
        status, out, _ = run(grundy, folder, "-e", f"help {words}")
        assert status == 0 and piece in out and "No help" not in out, (words, out)


def test_worksheets_earn_nothing_until_they_are_solved(grundy, folder):
    exercises = sorted(ROOT.glob("games/course/**/marking/*.game"))
    assert len(exercises) >= 7
    for exercise in exercises:
        worksheet, solution = (exercise.parent.parent / place / exercise.name for place in (".", "solutions"))
        status, out, err = run(grundy, folder, "--json", "--time-limit", "100", "--mark", exercise, worksheet, solution)
        blank, solved = map(json.loads, out.splitlines())
        assert status == 0 and blank["total"] == 0 and solved["total"] == solved["worth"] > 0, (out, err)
        assert all(check["hint"] for check in blank["checks"]) and "\ncheck" not in worksheet.read_text()
        assert run(grundy, folder, worksheet)[0] == 0, worksheet


def test_the_tour_runs(grundy, folder):
    status, out, err = run(grundy, folder, ROOT / "games/course/tour.game")
    assert status == 0 and "nim-sum" in out and err.endswith("passed, 0 failed\n")


def test_the_library_page_lists_every_game(grundy, folder):
    assert run(grundy, folder, "-e", "games")[1] in (ROOT / "docs/library.md").read_text()


def test_the_readme_s_picture_is_the_product_s(grundy, folder):
    command = re.search(r"^grundy> (save\(.*)", (ROOT / "README.md").read_text(), re.M)[1]
    assert run(grundy, folder, "-e", command)[0] == 0
    assert (folder / "wythoff.svg").read_text() == (ROOT / "docs/wythoff.svg").read_text()


def test_the_manual_s_thermograph_is_the_product_s(grundy, folder):
    command = re.search(r"^grundy> (save\(.*)", (ROOT / "docs/partizan.md").read_text(), re.M)[1]
    assert run(grundy, folder, "-e", command)[0] == 0
    assert (folder / "thermograph.svg").read_text() == (ROOT / "docs/thermograph.svg").read_text()


def test_every_link_of_the_manual_leads_somewhere(grundy, folder):
    def prose(page):
        return re.sub(r"(?ms)^```.*?^```", "", page.read_text())

    def anchors(page):
        headings = re.findall(r"^#+ (.*)", prose(page), re.M)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    pages = sorted(ROOT.glob("docs/*.md"))
    for page in [ROOT / "README.md", *pages]:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`.*?`", "", prose(page))):
            target = page.parent / path if path else page
            assert target.exists() and (not anchor or anchor in anchors(target)), f"{page.name}: {path}#{anchor}"
    assert [page.name for page in pages if f"(docs/{page.name})" not in (ROOT / "README.md").read_text()] == []
