"""Programs that talk to the command through pipes, and wait for each answer."""

import contextlib
import csv
import json
import select
import subprocess

from test_command import run
from transcript import PATIENCE, skip_if_sanitized

FAULTY = ["value wythoff(a, b)", "a + b + c", "1 +* 2 ^ 3", "check a == b", "x = [a, b]", "def f(n) = a + b",
          "1 / 0", '"open', "game h { pile n; move tkae 1; move take k }", "nim(3))", 'use "missing"', "é\x1b $ @"]


@contextlib.contextmanager
def conversation(grundy, folder, *arguments):
    """Gives a function that sends one line and reads one. No line may be left over at the end."""
    with subprocess.Popen([grundy, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          cwd=folder, bufsize=0) as process:

        def ask(line):
            process.stdin.write((line if isinstance(line, str) else json.dumps(line)).encode() + b"\n")
            assert select.select([process.stdout], [], [], PATIENCE)[0], f"no reply to {line!r}"
            return json.loads(process.stdout.readline())

        yield ask
        assert process.communicate(timeout=PATIENCE)[0] == b""


def test_one_statement_gets_one_line_as_it_is_read(grundy, folder):
    (folder / "rules.game").write_text("game g { pile n; move take 1, 2 }")
    for arguments in (["rules.game", "-"], ["rules.game", "-i"], ["-e", 'use "rules.game"', "-"]):
        with conversation(grundy, folder, "--json", *arguments) as ask:
            for n, text in enumerate(FAULTY):
                assert "error" in ask(text), text
                assert ask(f"value g({n})") == {"result": n % 3}, text


def test_a_file_gets_one_line_for_each_faulty_statement(grundy, folder):
    (folder / "a.game").write_text("a + b\n1\ngame g {\n pile n\n move take j\n move take k\n}\nc; d + e\n")
    lines = run(grundy, folder, "--json", "a.game")[1].splitlines()
    assert [json.loads(line)["line"] for line in lines] == [1, 5, 8, 8]
    assert run(grundy, folder, "a.game")[2].count("error:") == 7


def test_a_whole_program_on_standard_input_may_use_a_name_above_its_definition(grundy, folder):
    program = b"value nim(4)\ndef f(n) = h(n)\ndef h(n) = 10 / n\nf(0)\nf(5)\ngame nim { pile n; move take 1 }\n"
    (folder / "a.game").write_bytes(program)
    with open(folder / "a.game") as file:
        done = subprocess.run([grundy, "--json", "-"], stdin=file, capture_output=True)
    assert [json.loads(line).get("result") for line in done.stdout.splitlines()] == [0, None, 2]
    assert done.returncode == 2
    assert run(grundy, folder, "-", stdin=program)[:2] == (2, "0\n")


def test_every_request_gets_exactly_one_reply(grundy, folder):
    (folder / "rules.game").write_text('game g { pile n; move take 1, 2 }\ncheck false\n"printed"')
    unfinished = ["value nim(3", "game k {", "[1,", "1 +", "def f(n) ="]
    with conversation(grundy, folder, "--requests", "rules.game") as ask:
        for n, text in enumerate(FAULTY + unfinished + ["\0", "2**64"]):
            reply = ask({"run": text, "id": n})
            assert reply["id"] == n and reply["status"] in (2, 3) and reply["error"], text
            assert ask({"run": f"value g({n})"})["result"] == n % 3
        for text in ("", "# nothing", "## help", "game k {\n pile n\n move take 2\n}", "def f(n) = value(k(n))"):
            assert ask({"run": text}) == {"status": 0, "result": None, "lines": [], "notes": []}
        reply = ask({"run": 'f(2); check f(0) == 1\nload "rules.game"\nf(4)'})
        assert (reply["status"], reply["result"], len(reply["lines"])) == (1, 0, 6)
        assert reply["notes"] == ["rules.game: 0 checks passed, 1 failed"]
        for line in ("", "value nim(3)", '{"run": "1"', "[]", "{}", '{"run": 1}', '{"run": "1", "answer": "1"}',
                     '{"answer": "1"}'):
            assert ask(line)["status"] == 2, line


def test_requests_are_not_served_without_their_rules(grundy, folder):
    (folder / "rules.game").write_text("game nim { pile n; move tkae 1 }")
    status, out, err = run(grundy, folder, "--requests", "rules.game", stdin=b'{"run": "value nim(3)"}\n')
    assert (status, out) == (2, "") and "rules.game" in err


def test_quit_gets_its_reply_and_ends_the_process(grundy, folder):
    status, out, _ = run(grundy, folder, "--requests", stdin=b'{"run": "1; quit; 2"}\n{"run": "3"}\n')
    assert status == 0 and json.loads(out)["lines"] == [{"result": 1}, {"result": None}]


def test_a_match_goes_on_between_requests_and_survives_a_limit(grundy, folder):
    with conversation(grundy, folder, "--requests", "--time-limit", "0.5") as ask:
        assert ask({"run": "play nim(1, 2)"})["prompt"] == "who starts"
        assert ask({"answer": "me"})["prompt"] == "your move"
        assert ask({"run": "6 * 7"})["result"] == 42
        assert ask({"answer": "explain cram(9, 9)"})["status"] == 3
        assert ask({"answer": "nim(1, 1)"})["prompt"] == "your move"
        reply = ask({"answer": "1"})
        assert "prompt" not in reply and (reply["result"]["winner"], len(reply["result"]["positions"])) == ("me", 4)


def test_a_turn_gives_every_legal_move_as_data(grundy, folder):
    with conversation(grundy, folder, "--requests") as ask:
        results = [line["result"] for line in ask({"run": 'play(cram(4, 5), "me")'})["lines"]]
        turn = next(result for result in results if isinstance(result, dict))
        assert len(turn["moves"]) == turn["move_count"] > 20
        move = turn["moves"][-5]
        assert len(move["document"][0]["sites"]) == 2
        ask({"answer": move["label"]})
        assert ask({"answer": None})["result"]["positions"][1] == move["result"]


def test_a_request_beyond_the_size_limit_gets_one_reply(grundy, folder):
    requests = b'{"run": "' + b" " * (65 << 20) + b'"}\n{"run": "1"}\n'
    replies = run(grundy, folder, "--requests", stdin=requests)[1].splitlines()
    assert [json.loads(line)["status"] for line in replies] == [3, 0]


def test_a_program_gets_the_misere_values_that_a_person_is_spared(grundy, folder):
    """A quotient gives these outcomes at once, and the values take a longer search than a printed report makes."""
    skip_if_sanitized(grundy, "the search must be a long one")
    position = "misere(kayles(47))"
    assert "misère quotient" in run(grundy, folder, "-e", f"explain {position}")[1]
    program = f"""[explain({position})]; moves({position}); [value(p) for p in options({position})]
                  save(moves({position}), "moves.csv"); explain misere(kayles(10**6, 5))"""
    nested, moves, values, _, hopeless = [
        json.loads(line)["result"] for line in run(grundy, folder, "--json", "-e", program)[1].splitlines()]
    assert nested[0]["value"] == min(set(range(len(values) + 1)) - set(values))
    assert [move["value"] for move in moves["moves"]] == values
    assert [int(row["value"]) for row in csv.DictReader((folder / "moves.csv").read_text().splitlines())] == values
    assert (hopeless["outcome"], hopeless["value"]) == ("N", None)
