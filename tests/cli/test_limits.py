"""Every limit of docs/limits.md ends in a message and status 3, and the next answer is right."""

import os
import re
import resource
import subprocess

from test_command import run
from transcript import ROOT, skip_if_sanitized

LOOPY = "game ring { var n; var side; move n = (n + 1) % 10**7; move side = 1 - side }; "
# Each would run for hours, in a different engine or built-in. The first kind forgets, and never runs out of memory.
FORGETFUL = ["value cram(9, 9)", "outcome cram(7, 11)", "tree(cram(9, 9))", "table cram(n, n) for n in 1..20",
             "explain chomp(20, 20)", "winning node_kayles(lattice(9, 9))", "outcome sos(1, 60)",
             "value misere(wythoff(30000, 30000))"]
ENDLESS = ["value cram(70, 71)", "remoteness kayles(200)", "value misere(kayles(200, 199))",
           LOOPY + "value ring(0, 0)", "period(octal[0.007], 10**8)",
           "value octal[0.6](10**8)", "value subtract_a_square(10**8)", "value wythoff(30000, 30000)",
           "[[n] for n in 1..10**7, m in 1..3]",
           "def f(a, b) = if a == 0 or b == 0 then 0 else f(a - 1, b) xor f(a, b - 1); f(10**5, 10**5)"]


def refused(grundy, folder, text, *arguments):
    status, out, err = run(grundy, folder, *arguments, stdin=f"{text}\nvalue kayles(11)\n".encode())
    answers = re.sub(r"(?s).* \(incomplete\)\n.*\nIncomplete: [^\n]*\n", "", out)
    assert (status, answers) == (3, "6\n") and ": limit: " in err, (text[:80], err[-300:])
    return err


def test_the_page_lists_the_limits_of_the_source(grundy, folder):
    page = (ROOT / "docs/limits.md").read_text()
    for name, value in re.findall(r"(LIMIT_\w+) = (.*),", (ROOT / "src/base/limits.h").read_text()):
        assert f"`{name}` | {eval(value):,} |" in page or f"`{name}` | {eval(value) >> 20} MiB |" in page, name


def test_fixed_limits(grundy, folder):
    for text, cause in [
        ("(" * 501 + "1" + ")" * 501, "nested"), ("-" * 600 + "1", "nested"), ("not " * 9000 + "true", "nested"),
        ("1" + " - 1" * 600, "nested"), ("game g { pile n; move " + "if true { " * 501 + "}" * 502, "nested"),
        ("def f(n) = if n == 0 then nim(1) else with_pass(f(n - 1)); value f(600)", "nested"),
        ('dot("' + "{" * 3000 + '")', "nested"), ("def f(n) = 1 + f(n + 1); f(0)", "calls of `f`"),
        ("list(1..10**15)", "collection"), ("subsets(1..100)", "subsets"), ("10**9 * nim(1)", "collection"),
        ("partitions(10**9)", "collection"), ("path(10**9)", "collection"), ("tally([10**12])", "collection"),
        ("5000x5000", "board"), ("options nim(10**9)", "moves"), ("moves kayles(10**18)", "moves"),
        ("value at_most_half(10**9)", "moves"), ("value subtract_a_square(10**18)", "period"),
        ("game g { token t; move slide t by (1, 0) }; value g(0, 0)", "never stops"),
    ]:
        assert cause in refused(grundy, folder, text), text[:80]


def test_the_length_of_play(grundy, folder):
    skip_if_sanitized(grundy, "twenty million moves take a minute")
    assert "reaching g(20000000)" in refused(grundy, folder, "game g { pile n; move n += 1 }; value g(0)")


def test_long_flat_programs_are_within_the_limits(grundy, folder):
    terms = 20000
    text = (f"len(parts({' + '.join(['nim(1)'] * terms)}))\n{' and '.join(['true'] * terms)}\n"
            f"len([{'nim(1), ' * terms}])")
    assert run(grundy, folder, stdin=text.encode()) == (0, f"{terms}\ntrue\n{terms}\n", "")


def test_file_size_use_depth_and_mistakes(grundy, folder):
    assert "larger than 64 MiB" in refused(grundy, folder, 'read("/dev/zero")')
    for depth in range(70):
        (folder / f"{depth}.game").write_text(f'use "{depth + 1}.game"')
    assert "more than 64 deep" in refused(grundy, folder, 'use "0.game"')
    (folder / "marks.txt").write_text("a" + "\u0301\u0323" * 40000, encoding="utf-8")
    assert "accents" in refused(grundy, folder, 'read("marks.txt")')
    (folder / "wrong.game").write_text("1 +* 2\n" * 30)
    err = run(grundy, folder, "wrong.game")[2]
    assert err.count(": error: ") == 20 and err.endswith("10 more errors are not shown.\n")


def test_the_time_limit_holds_everywhere(grundy, folder):
    for text in FORGETFUL + ENDLESS + ["compare(cram, cram, 80)", "factors((2**31 - 1) * 2147483629)",
                                       "product(1 for n in 1..10**15)", "nimsum(1..10**15)"]:
        assert "time limit" in refused(grundy, folder, text, "--time-limit", "0.2"), text


def test_a_time_limit_names_the_line_that_was_in_the_way(grundy, folder):
    rules = 'game g { var s\n move { choose i in indices(s) when s[i] == "a"\n s[i] = "x" } }\n'
    err = refused(grundy, folder, rules + f'value g("{"a" * 40}")', "--time-limit", "0.2")
    assert "Line 3 of <stdin> kept this game from a faster engine" in err


def test_the_memory_limit_holds_everywhere(grundy, folder):
    for text in ENDLESS + ["complete(2000)", "grid(4000, 4000)", "str(1..10**6)"]:
        assert "out of memory" in refused(grundy, folder, text, "--memory-limit", "2M"), text
    assert '"kind": "limit"' in run(grundy, folder, "--json", "--memory-limit", "8M", "-e", "1..10**7")[1]


def test_a_board_search_goes_on_at_the_memory_limit(grundy, folder):
    assert run(grundy, folder, "--memory-limit", "2M", "-e", "value cram(5, 7)",
               "-e", "value cram(3, 12)") == (0, "1\n1\n", "")
    assert "time limit" in refused(grundy, folder, "value cram(9, 9)", "--memory-limit", "2M", "--time-limit", "1")


def test_the_default_memory_limit_respects_ulimit(grundy, folder):
    skip_if_sanitized(grundy, "a sanitizer reserves terabytes of addresses")

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))

    done = subprocess.run([grundy, "-e", "[[n] for n in 1..10**7]"], preexec_fn=limit, capture_output=True, text=True)
    assert done.returncode == 3 and "a limit of 100 MiB" in done.stderr


def test_a_full_disk_and_a_closed_pipe(grundy, folder):
    with open("/dev/full", "w") as full:
        done = subprocess.run([grundy, "-e", "1"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and "cannot write the results" in done.stderr
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([grundy, "-e", "1; count(1 for n in 1..10**15)"], stdout=writer,
                          stderr=subprocess.PIPE, timeout=60)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_no_file_can_send_control_codes(grundy, folder):
    name = "a\x1b[2J\n.game"
    (folder / name).write_bytes('"\x1b[2J\x07\x9b\x00"\ncheck "\x1b" == 1 # \x1b]0;title\x07\n'.encode())
    for flags in ([], ["--json"]):
        _, out, err = run(grundy, folder, "--sandbox", *flags, name)
        assert "[2J" in out and not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", out + err)
    assert out.count("\n") == 2


def test_columns_count_characters_in_any_locale(grundy, folder):
    for locale in ("C", "C.UTF-8", "tr_TR.ISO-8859-9"):
        done = subprocess.run([grundy, "-e", '"été"\u00a0+ é'], env={**os.environ, "LC_ALL": locale},
                              capture_output=True)
        assert done.stderr.decode().startswith("<-e>:1:9: error: unknown name `é`")


def test_dot_files_as_people_save_them(grundy, folder):
    text = "digraph {\n\t“é”\u00a0-> b;\n}"
    for data in (text.encode("utf-8-sig"), text.replace("\n", "\r\n").encode("utf-16"), text.encode("cp1252")):
        (folder / "g.dot").write_bytes(data)
        assert run(grundy, folder, "-e", 'edges(read("g.dot"))') == (0, '[("é", "b")]\n', "")
