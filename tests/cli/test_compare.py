"""`compare` against variants of every library game: it must catch each real change, and accept each respelling.

The variants are those of compare_variants.txt, and those that a few mechanical edits make. Each test prints its counts.
"""

import collections
import pathlib
import re
import subprocess

from test_command import run

HERE = pathlib.Path(__file__).resolve().parent
BODIES = {
    name: (parameters, re.sub(rf"\b{name}\b", "@", body))
    for path in sorted(HERE.parent.parent.glob("games/*.game"))
    for name, parameters, body in re.findall(r"^game (\w+)(\[.*?\]|) \{\n(.*?)^\}", path.read_text(), re.M | re.S)
}

# `arguments` follow the names of both games, as in `[1, 3]`.
Variant = collections.namedtuple("Variant", "game arguments body is_same")

FIELD = r"^  (?:piles?|tokens?|board|graph|var) .*\n"
MOVE = r"^  move(?: .*\{\n(?:    .*\n)*  \}| .*)\n"
ENDING = r"^  (?:(?:end|win|lose|draw) when .*|misere)\n"
SLIPS = [(r"(?<![\w.\"])\d+\b|(?<=\.\.)\d+\b", lambda found: str(int(found) + 1)),
         (r"(?<![\w.\"])[1-9]\d*\b|(?<=\.\.)[1-9]\d*\b", lambda found: str(int(found) - 1)),
         (r" [<>]=? ", lambda found: found.replace("=", "") if "=" in found else found[:2] + "= "),
         (r" [=!]= ", {" == ": " != ", " != ": " == "}.get),
         (r" (?:and|or) ", {" and ": " or ", " or ": " and "}.get),
         (r" [-+] ", {" + ": " - ", " - ": " + "}.get),
         (r"\b(?:left|down)\b", {"left": "right", "down": "up"}.get),
         (r" rotated| solid|" + MOVE + "|" + ENDING, lambda found: "")]

# Slips that change no game tree, as the game and the line that they add or drop.
HARMLESS = {
    # Play is over before a player can be left without a move, or the condition is never met in play.
    ("chomp", "misere"), ("sos", "misere"), ("euclid", "end when a == 0 or b == 0"),
    ("euclid", "end when a == 0 and b == 0"), ("conjunctive", "end when ps == []"),
    ("turning_turtles", "end when n == 0"), ("mock_turtles", "end when n == 0"),
    # An impartial game is its own negative.
    ("turning_corners", "become @(i, j) - @(i, y) + @(x, j)"),
    ("turning_corners", "become @(i, j) + @(i, y) - @(x, j)"),
    # These coins have no move either.
    ("turning_turtles", "choose S in subsets(0..n - 1, 0..1)"), ("mock_turtles", "choose S in subsets(0..n - 1, 0..2)"),
    ("grunt", "move { choose i in 2..n / 2; become @(0, i, n + 1 - i) }"),
    ("grunt", "move { choose i in 2..n / 2; become @(2, i, n + 1 - i) }"),
}


def edited(body, edits):
    if " => " not in edits:
        return edits
    for edit in edits.split(" && "):
        old, new = edit.split(" => ")
        assert old in body, f"{old} is not in\n{body}"
        body = body.replace(old, new, 1)
    return body


def written_variants():
    for line in (HERE / "compare_variants.txt").read_text().splitlines():
        if heading := re.match(r"(\w+)(.*)", line):
            game, arguments = heading.groups()
        elif line.startswith("  "):
            yield Variant(game, arguments, edited(BODIES[game][1], line[4:]), line[2] == "=")


def subjects():
    first_arguments = {variant.game: variant.arguments for variant in reversed(list(written_variants()))}
    assert first_arguments.keys() == BODIES.keys(), "each library game needs variants"
    return [(game, first_arguments[game], body) for game, (_, body) in BODIES.items()]


def slips():
    for game, arguments, body in subjects():
        # The partizan games have only their written variants, as slips in their long rules take too long to judge.
        if re.search(r"\bLeft\b|\bmover\b", body):
            continue
        bodies = [body[:found.start()] + change(found[0]) + body[found.end():]
                  for pattern, change in SLIPS for found in re.finditer(pattern, body, re.M)]
        for text in bodies + [body + "  misere\n"] * ("misere" not in body):
            old, new = ({line.strip() for line in lines.splitlines()} for lines in (body, text))
            change = (new - old or old - new).pop()
            if "move" in text and "error(" not in change:
                yield Variant(game, arguments, text, (game, change) in HARMLESS)


def respellings():
    """Each game is respelt in all these ways at once, which keeps the test quick."""
    for game, arguments, body in subjects():
        fields, moves = re.findall(FIELD, body, re.M), re.findall(MOVE, body, re.M)
        rest = re.sub(FIELD + "|" + MOVE, "", body, flags=re.M)
        if not arguments.startswith("(") and game != "fibonacci_nim":
            fields.reverse()
        repeated = re.sub(r"move [a-z]\w*:", "move", moves[0])
        text = "".join(fields + moves[::-1] + [repeated]) + rest + "  var unused = 0\n"
        for name in re.findall(r"(?:^  \w+|,) ([a-z]\w*)", "".join(fields), re.M):
            text = re.sub(rf"(?<![\w\"])(?<!\w\.){name}(?![\w\"])", f"my_{name}", text)
        yield Variant(game, arguments, text, True)


def verdicts(grundy, folder, variants):
    lines = []
    for index, (game, arguments, body, _) in enumerate(variants):
        lines.append(f"game v{index}{BODIES[game][0]} {{\n{body.replace('@', f'v{index}')}\n}}")
        lines.append(f"compare({game}{arguments}, v{index}{arguments}).same")
    (folder / "variants.game").write_text("\n".join(lines) + "\n")
    done = subprocess.run([grundy, "variants.game"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    return [line == "true" for line in done.stdout.splitlines()]


def judge(grundy, folder, variants):
    variants = list(variants)
    found = verdicts(grundy, folder, variants)
    assert len(found) == len(variants) > 0
    wrong = [f"{'rejected' if variant.is_same else 'missed'}: {variant.game}{variant.arguments}\n{variant.body}"
             for variant, same in zip(variants, found) if same != variant.is_same]
    assert not wrong, "\n".join(wrong)
    print(f"{found.count(False)} changes caught, {found.count(True)} respellings accepted")


def test_written_variants(grundy, folder):
    judge(grundy, folder, written_variants())


def test_slips_of_one_word(grundy, folder):
    judge(grundy, folder, slips())


def test_names_order_and_repeated_moves_do_not_matter(grundy, folder):
    judge(grundy, folder, respellings())


def test_the_first_game_decides_which_starts_count(grundy, folder):
    games = """
        game anywhere { board b; move replace ".." with "##" }
        game by_end { board b; move replace ".." with "##" rotated; end when height(b) > 1 }
        game by_error { board b; move replace ".." with "##" rotated when height(b) == 1 or error("one row") }
        game broken { pile n; move split into 3 as (a, b) }
    """
    checks = "check compare(by_end, anywhere).same and compare(by_error, anywhere).same\n" \
             'check compare(anywhere, by_error).reason == "error" and compare(anywhere, by_end).reason == "moves"'
    assert run(grundy, folder, "-e", games + checks)[0] == 0
    status, printed, _ = run(grundy, folder, "-e", games + "compare(broken, grundys_game).same")
    assert status != 0 and printed == ""


def test_reasons_and_values(grundy, folder):
    script = """
        game heap { pile n; move take 1..n }
        game odd_takes { pile n; move take 1, 3 }
        game off_board { board b = 2x2; token t = (2, 2); move step t by left }
        game on_board { board b = 2x2; token t = (1, 1); move step t by left }
        game rook { board b; token t; move slide t by orthogonal }
        game wazir { board b; token t; move step t by orthogonal }
        let odd = compare(subtraction[1], odd_takes)
        check compare(nim, heap).same_values
        check not odd.same and odd.same_values and odd.other_position == odd_takes(3)
        check not compare(nim, kayles).same_values and compare(nim, wythoff).reason == "fields"
        check compare(twenty_one, subtraction[1, 2, 3]).reason == "ending"
        check compare(on_board, off_board).reason == "start"
        check compare(rook, wazir).reason == "moves"
    """
    status, _, errors = run(grundy, folder, "-e", script)
    assert status == 0, errors
