"""`save`: each format parses, holds the right figures, and keeps a user's text as text."""

import csv
import html.parser
import json
import os
import re
import resource
import subprocess
import xml.etree.ElementTree as xml

from test_command import run

NASTY = '=1+1, "a" <b>&amp; | *x* _y_ $z$ \\end{tabular} 100%'
NASTY_LITERAL = '"' + NASTY.replace("\\", "\\\\").replace('"', '\\"') + '"'


def saved(grundy, folder, report, name):
    status, _, err = run(grundy, folder, "-e", f'save({report}, "{name}")')
    assert status == 0, err
    return (folder / name).read_text()


def svg_texts(text):
    return [element.text for element in xml.fromstring(text).iter("{http://www.w3.org/2000/svg}text")]


def test_a_table_in_each_format(grundy, folder):
    table = "table(kayles(n) for n in 3..5)"
    assert saved(grundy, folder, table, "t.csv") == "n,value,outcome\n3,3,N\n4,1,N\n5,4,N\n"
    assert saved(grundy, folder, table, "t.txt") == "3 3\n4 1\n5 4\n"
    assert "| 3 | 3 | 1 | 4 |" in saved(grundy, folder, table, "t.md")
    assert "3 & 3 & 1 & 4 \\\\" in saved(grundy, folder, table, "t.tex")
    assert svg_texts(saved(grundy, folder, table, "t.SVG"))[-4:] == ["3", "3", "1", "4"]
    assert saved(grundy, folder, "table(two_pawns)", "p.csv").splitlines()[:2] == [
        "table,x,y,value,outcome", "two_pawns: violet alone,0,0,0,P"]


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts += [data] if data.strip() else []


def test_a_page_has_tables_pictures_and_plain_text(grundy, folder):
    items = f"[{NASTY_LITERAL}, table(kayles(n) for n in 3..5), figure(nim(2), {NASTY_LITERAL}), explain(nim(8, 11))]"
    page = Page(saved(grundy, folder, items, "p.html"))
    assert "b" not in page.tags and page.tags.count("svg") == 1 and page.tags.count("table") >= 2
    assert page.texts.count(NASTY) >= 1 and " 3 3 1 4 " in " ".join(page.texts)


def test_text_stays_text(grundy, folder):
    table = f"table({NASTY_LITERAL} for n in [-1])"
    assert list(csv.reader(saved(grundy, folder, table, "t.csv").splitlines()))[1] == ["-1", "'" + NASTY]
    assert NASTY in svg_texts(saved(grundy, folder, table, "t.svg"))
    cells = re.split(r"(?<!\\)\|", saved(grundy, folder, table, "t.md").splitlines()[-1])
    assert re.sub(r"\\(.)", r"\1", cells[2]).strip() == NASTY and not re.search(r"(?<!\\)[<*_$]", cells[2])
    latex = saved(grundy, folder, table, "t.tex")
    assert latex.count("\\end{tabular}") == 1 and not re.search(r"(?<!\\)[%$_]", latex)
    position = f"walk(directed([], [({NASTY_LITERAL}, 0)]), {NASTY_LITERAL})"
    assert NASTY in svg_texts(saved(grundy, folder, f"show({position})", "s.svg"))
    saved(grundy, folder, f"tree({position})", "t.dot")
    assert run(grundy, folder, "-e", 'edges(read("t.dot"))')[1] == "[(0, 1)]\n"


def test_pictures_have_axes_a_legend_and_the_winning_moves(grundy, folder):
    for variables in ("kayles(n) for n in 0..20", "wythoff(n, m) for n in 0..20, m in 0..20"):
        assert {"n", "0", "20", "P-position"} <= set(svg_texts(saved(grundy, folder, f"plot({variables})", "p.svg")))
    texts = svg_texts(saved(grundy, folder, "show(two_pawns(violet = (2, 2), orange = (2, 3)))", "b.svg"))
    assert sum(text.startswith("winning:") for text in texts) == 4 and {"violet", "orange", "x", "y"} <= set(texts)
    for subject in ("cram(2, 3) + nim(50)", 'clobber("xoxo")', "hackenbush(cycle(1)) + node_kayles(path(3))",
                    "silver_dollar(1, 4)", "with_pass(nim(2))", "queen(70, 70)", "3x3", "petersen(5, 2)",
                    "moves(nim(0))"):
        xml.fromstring(saved(grundy, folder, subject, "s.svg"))


def test_the_counters_outlined_are_those_that_the_winning_move_takes(grundy, folder):
    circles = xml.fromstring(saved(grundy, folder, "kayles(11)", "k.svg")).iter("{http://www.w3.org/2000/svg}circle")
    assert "".join("o" if circle.get("fill") == "none" else "x" for circle in circles)[:11] == "xooxxxxxxxx"


def test_a_file_is_replaced_whole_or_not_at_all(grundy, folder):
    (folder / "t.csv").write_text("old")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    done = subprocess.run([grundy, "-e", 'save(table(n for n in 1..999), "t.csv")'], cwd=folder,
                          preexec_fn=limit, capture_output=True)
    assert done.returncode == 2 and b"cannot write" in done.stderr
    for text in ('save(tree(nim(2)), "t.csv")', 'save(table(1 / n for n in 0..1), "t.csv")',
                 'save(table(nim), "no/t.csv")'):
        assert run(grundy, folder, "-e", text)[0] == 2
    assert run(grundy, folder, "--sandbox", "-e", 'save(table(nim), "t.csv")')[0] == 2
    assert os.listdir(folder) == ["t.csv"] and (folder / "t.csv").read_text() == "old"


def test_any_report_is_saved_in_each_format_that_holds_it(grundy, folder):
    for report, words in (("explain(nim(3, 5))", "without carrying"), ("period(kayles)", "proved period 12"),
                          ("referee([nim(2), nim(1)])", "gives away the win"), ("tree(nim(1))", "take"),
                          ("compare(nim, kayles)", "first differ"), ("show(nim(1))", "nim"),
                          ("why(nim(1), nim(2))", "no rule turns"), ("analyse(nim)", "engine")):
        for name in ("r.md", "r.tex", "r.txt"):
            assert words in saved(grundy, folder, report, name), (report, name)
        assert words in json.loads(saved(grundy, folder, report, "r.json"))["text"]
    status, _, err = run(grundy, folder, "-e", 'save(tree(nim(2)), "t.csv")')
    assert status == 2 and "one of: .md, .tex, .html, .svg, .dot, .json, .txt\n" in err


def test_latex_holds_only_what_pdflatex_can_set(grundy, folder):
    latex = saved(grundy, folder, 'table(["a ⊕ b ≤ α", "é ą 中 !`"])', "t.tex")
    assert "a \\ensuremath{\\oplus} b \\ensuremath{\\leq} \\ensuremath{\\alpha}" in latex
    for_pdflatex = re.sub(r"\\ifdefined\\Umathcode .\\else", "", latex)
    assert [c for c in for_pdflatex if not c.isascii()] == ["é"] and "[U+4E2D]" in latex and "!`" not in latex


def test_large_latex_tables_are_cut_to_fit_the_page(grundy, folder):
    def pieces(report):
        return re.findall(r"begin{tabular}{(.*?)}\n(.*?)\\end{tabular}", saved(grundy, folder, report, "t.tex"), re.S)

    moves = pieces("moves(nim(200))")
    assert all(body.startswith("move & result") and body.count("\n") < 40 for _, body in moves)
    assert sorted(int(n) for _, body in moves for n in re.findall(r"take (\d+)", body)) == list(range(1, 201))
    assert all("p{" in columns for columns, _ in pieces("moves(two_pawns + cram(2, 3))"))
    bands = pieces("table(1000 + 50 * a + b for a in 0..1, b in 0..49)")
    assert all(len(columns) < 16 for columns, _ in bands)
    assert sorted(int(n) for _, body in bands for n in re.findall(r"\d{4}", body)) == list(range(1000, 1100))


def test_vertices_may_be_tuples(grundy, folder):
    position = "node_kayles(undirected([], [((0, 0), (0, 1)), ((0, 1), (10, 1))]))"
    picture = saved(grundy, folder, position, "g.svg")
    assert {"(0, 0)", "(0, 1)", "(10, 1)"} <= set(svg_texts(picture))
    circles = list(xml.fromstring(picture).iter("{http://www.w3.org/2000/svg}circle"))
    ring, *vertices, _ = circles
    assert len(vertices) == 3 and ring.get("cx") == vertices[1].get("cx") and int(vertices[0].get("r")) > 250
    saved(grundy, folder, f"tree({position})", "t.dot")
    assert run(grundy, folder, "-e", 'len(vertices(read("t.dot")))')[1] == "4\n"
