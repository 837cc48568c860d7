"""The command line, with pipes for input and output."""

import json
import re
import signal
import subprocess

from transcript import ROOT

RULES = 'game g {\n  pile n\n  move take 1, 3\n}\nlet pièce = "é"\n[value(g(n)) for n in 0..3]\npièce\n'


def run(grundy, folder, *arguments, stdin=b""):
    done = subprocess.run([grundy, *arguments], input=stdin, capture_output=True, cwd=folder, timeout=300)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_exit_statuses(grundy, folder):
    for status, text in enumerate(["check true", "check false", "1 / 0", "2**64"]):
        assert run(grundy, folder, "-e", text)[:2] == (status, "")
        assert run(grundy, folder, stdin=f"{text}\n7\n".encode())[:2] == (status, "7\n")
    for arguments in (["missing.game"], ["."], ["--nope"], ["-e"], ["--color", "red"], ["--time-limit", "0"],
                      ["--memory-limit", "lots"], ["--threads", "0"]):
        status, out, err = run(grundy, folder, *arguments)
        assert (status, out) == (2, "") and err.startswith("grundy: error: "), arguments


def test_the_command_is_built_on_the_public_header_alone(grundy, folder):
    sources = ROOT.glob("src/cli/**/*.[ch]")
    included = {name for path in sources for name in re.findall(r'#include "(.*)"', path.read_text())}
    assert {name for name in included if not name.startswith("cli/")} == {"grundy.h"}


def test_a_mistyped_option_gets_a_suggestion(grundy, folder):
    for typed, meant in [("--jsno", "json"), ("--sandbx", "sandbox"), ("--thraeds=2", "threads"),
                         ("--timelimit", "time-limit"), ("--JSON", "json"), ("--plian", "plain"),
                         ("-version", "version"), ("--no-libary", "no-library")]:
        assert f"Did you mean `--{meant}`?" in run(grundy, folder, typed)[2], typed
    for typed in ("--frobnicate", "-x", "--quiet", "--output"):
        assert "Did you mean" not in run(grundy, folder, typed)[2], typed


def test_no_argument_is_echoed_with_its_control_codes(grundy, folder):
    for bad in (b"\x1b[2J\x07\n", "\x9b[2J".encode(), b"\x9b[2J\r"):
        for arguments in ([b"--" + bad], [b"-" + bad], [b"--json=" + bad], [b"--color", bad], [b"--threads", bad],
                          [b"--time-limit", bad], [b"--memory-limit=" + bad], [bad], ["-e", bad]):
            status, _, err = run(grundy, folder, *arguments)
            assert status == 2 and "[2J" in err and not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", err), arguments


def test_a_missing_file_leads_to_the_one_that_was_meant(grundy, folder):
    for name in ("mine.game", "kept.game.txt", "graph.dot", "in/rules.game", "week.game", "week/one.game"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("x = 1")
    for typed, cure in [("mine", '"mine.game"?'), ("Mine.game", '"mine.game"?'), ("mien", '"mine.game"?'),
                        ("mine.game.game", '"mine.game"?'), ("kept.game", '"kept.game.txt"?'),
                        ("graph", '"graph.dot"?'),
                        ("in/rule", '"in/rules.game"?'), ("week", '"week.game"?'), ("other", "with its extension"),
                        ("zzz.game", "Check the spelling"), ("out/a.game", "folder does not exist"),
                        ("~/mine.game", "Write the folder in full"), ("value nim(3)", "put -e before it")]:
        for arguments in ([typed], ["-e", f'load "{typed}"'], ["-e", f'use "{typed}"'], ["-e", f'read("{typed}")']):
            status, _, err = run(grundy, folder, *arguments)
            assert status == 2 and cure in err, (arguments, err)


def test_an_empty_or_misplaced_graph_file_gets_a_message(grundy, folder):
    for data in (b"", b"\r\n  \n", b"\xef\xbb\xbf", b"\xff\xfe"):
        (folder / "g.dot").write_bytes(data)
        for arguments in (["g.dot"], ["g.dot", "-e", "1"], ["-e", 'load "g.dot"'], ["-e", 'use "g.dot"'],
                          ["-e", 'read("g.dot")']):
            assert "this file is empty" in run(grundy, folder, *arguments)[2], (data, arguments)
    (folder / "g.dot").write_text("graph {\n a -- b\n b -- c\n}")
    status, _, err = run(grundy, folder, "g.dot")
    assert status == 2 and err.count("error:") == 1 and 'read("g.dot")' in err


def test_help_and_version(grundy, folder):
    assert run(grundy, folder, "--version")[1].startswith("grundy 0.")
    assert run(grundy, folder, "--help")[1].startswith("Usage: grundy")


def test_files_and_texts_run_in_order(grundy, folder):
    (folder / "a.game").write_text("x = x + 1\nx\n")
    assert run(grundy, folder, "-e", "x = 1", "a.game", "-e", "x * 5", "-i", stdin=b"x * 7") == (0, "2\n10\n14\n", "")


def test_a_pipe_gets_no_banner_prompt_verdict_or_progress(grundy, folder):
    assert run(grundy, folder, stdin=b"nim(8) + nim(11)\nquit\n1\n") == (0, "nim(8, 11)\n", "")
    status, out, err = run(grundy, folder, "--time-limit", "1.5", "-e", "count(1 for n in 1..10**15)")
    assert (status, out) == (3, "") and "time limit of 1.5 s" in err and "working" not in err


def test_piped_statements_may_span_lines(grundy, folder):
    text = ("## Mine.\ngame g\n{\n pile n\n\n move take 1\n}\n"
            "def f(n) =\n if n < 1 then 5\n else 6\nf(0) +\n1\nvalue(g(3)\nf(1)\n")
    status, out, err = run(grundy, folder, stdin=text.encode())
    assert (status, out) == (2, "6\n6\n") and err.startswith("<stdin>:13:6: error: this `(` is never closed")


def test_an_open_game_in_a_pipe_swallows_neither_help_nor_quit(grundy, folder):
    status, out, err = run(grundy, folder, stdin=b"game g { pile n\nhelp take\ngame h {\nquit\n6 * 7\n")
    assert status == 2 and out.startswith("take") and "42" not in out and err.count("never closed") == 2


def test_no_library(grundy, folder):
    assert "unknown name `nim`" in run(grundy, folder, "--no-library", "-e", "nim(3)")[2]


def test_an_error_stops_its_file_unless_it_is_in_a_check(grundy, folder):
    (folder / "a.game").write_text("check 1 / 0 == 1\ncheck nope\ncheck true\n1\n[][0]\n2\n")
    status, out, err = run(grundy, folder, "a.game", "-e", "3")
    assert (status, out) == (2, "1\n3\n") and err.endswith("a.game: 1 check passed, 2 failed\n")


def test_quit_in_a_file_ends_only_that_file(grundy, folder):
    (folder / "a.game").write_text("1\nquit\n2\n")
    assert run(grundy, folder, "a.game", "-e", "3; quit; 4", "-e", "5") == (0, "1\n3\n", "")


def test_json(grundy, folder):
    (folder / "a.game").write_text('[1, true, "a\\n", (2, 3), {nim(1)}, sudden, 2x2]\n'
                                   'check 1 < 2\ncheck 1 + 1 == 3\ncheck 1 / 0\nnim(-1)\n')
    status, out, _ = run(grundy, folder, "--json", "a.game")
    result, passed, failed, broken, error = map(json.loads, out.splitlines())
    assert status == 2 and result == {"result": [1, True, "a\n", [2, 3], ["nim(1)"], "sudden", "2x2"]}
    assert passed == {"check": "passed", "file": "a.game", "line": 2, "column": 1, "text": "check 1 < 2",
                      "result": True}
    assert (failed["check"], failed["result"], failed["details"]) == ("failed", False, "1 + 1 is 2, not 3")
    assert (broken["check"], broken["result"], broken["error"]) == ("error", False, "division by zero")
    assert (error["kind"], error["file"], error["line"]) == ("error", "a.game", 5)


def test_an_interrupt_ends_the_run(grundy, folder):
    command = [grundy, "-e", "1; count(1 for n in 1..10**15); 2", "-e", "3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "1\n"
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[0] == "" and process.returncode == 130


def test_use_loads_once_and_relative_to_its_file(grundy, folder):
    (folder / "in").mkdir()
    (folder / "in/base.game").write_text('game g { pile n }\ncheck false\n"not printed"\nlet text = read("note.txt")')
    (folder / "in/note.txt").write_text("hello")
    (folder / "in/left.game").write_text('use "base.game"\nlet p = g(1)')
    (folder / "main.game").write_text('use "in/left.game"\nuse "in/../in/base.game"\np == g(1)\ntext')
    assert run(grundy, folder, "main.game") == (0, "true\nhello\n", "")


def test_files_that_use_each_other_are_refused(grundy, folder):
    (folder / "a.game").write_text('use "b.game"')
    (folder / "b.game").write_text('use "a.game"')
    status, _, err = run(grundy, folder, "a.game")
    assert status == 3 and err.startswith("b.game:1:1: limit:") and "circle" in err


def test_the_sandbox_touches_no_files(grundy, folder):
    (folder / "a.game").write_text("secret = 1")
    for text in ('use "a.game"', 'load "a.game"', 'read("a.game")', "reload"):
        status, out, err = run(grundy, folder, "--sandbox", "-e", text)
        assert (status, out) == (2, "") and "not allowed in the sandbox" in err


def test_the_answer_after_running_out_of_memory_is_right(grundy, folder):
    text = b"game g { var l = []; move l = l + [l == []] }\nvalue g\nvalue kayles(11)\n"
    status, out, err = run(grundy, folder, "--memory-limit", "8M", stdin=text)
    assert (status, out) == (3, "6\n") and "out of memory" in err


def test_encodings_and_line_ends(grundy, folder):
    decomposed = RULES.replace("è", "e\u0300", 1).replace("é", "e\u0301")
    for data in (RULES.encode(), RULES.encode("utf-8-sig"), RULES.encode("utf-16"), RULES.encode("cp1252"),
                 decomposed.encode(), RULES.replace("\n", "\r\n").encode("utf-16"),
                 RULES.replace("\n", "\r").encode(), RULES.strip().encode(),
                 ("\ufeff" + RULES).encode("utf-16-be"), ("# \u010a \u0d0a 😀\n" + RULES).encode("utf-16"),
                 b"# \x81 \xe9\n" + RULES.encode("cp1252"), b"# \xe9\0\n" + RULES.encode()):
        (folder / "a.game").write_bytes(data)
        assert run(grundy, folder, "a.game") == run(grundy, folder, stdin=data) == (0, "[0, 1, 0, 1]\né\n", "")
    for data in (RULES.encode("utf-16-le"), RULES.encode("utf-16-be"),
                 RULES.encode().replace('"é"'.encode(), b'"\xe9"'),
                 RULES.encode("utf-16") + b"#\0\0\xd8\n\0"):
        (folder / "a.game").write_bytes(data)
        assert run(grundy, folder, "a.game") == (0, "[0, 1, 0, 1]\né\n", "")
