"""The language server, with a scripted client and with Neovim."""

import contextlib
import json
import os
import select
import shutil
import subprocess

from test_command import run
from test_install import example
from transcript import PATIENCE, ROOT, environment

ABLE = {"textDocument": {"hover": {"contentFormat": ["markdown"]},
                         "documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}
RULES = "## Take *one*, or `2 * k`. ![x](y)\ngame mine[k] {\n  pile n\n  move two: take 1, 2 * k\n}\n"


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n" % len(body) + body


def span(found):
    return tuple(found[end][key] for end in ("start", "end") for key in ("line", "character"))


class Client:
    def __init__(self, process):
        self.process, self.diagnostics = process, {}

    def write(self, data):
        self.process.stdin.write(data)

    def read(self):
        """The next reply. Diagnostics that come before it are kept."""
        while True:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "no reply"
            size, body = int(self.process.stdout.readline().split(b":")[1]), b""
            assert self.process.stdout.readline() == b"\r\n"
            while len(body) < size:
                body += self.process.stdout.read(size - len(body))
            message = json.loads(body)
            if "id" in message:
                return message
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]

    def call(self, method, **params):
        self.write(frame({"id": method, "method": method, "params": params}))
        reply = self.read()
        assert reply["id"] == method
        return reply["error"]["code"] if "error" in reply else reply["result"]

    def tell(self, method, uri, text=None, **params):
        self.write(frame({"method": f"textDocument/{method}",
                          "params": {"textDocument": {"uri": uri, "version": 1, "text": text}, **params}}))
        assert self.call("no/such") == -32601
        return self.diagnostics.get(uri)

    def change(self, uri, text):
        return self.tell("didChange", uri, contentChanges=[{"text": text}])

    def ask(self, method, uri, line=0, character=0):
        return self.call(f"textDocument/{method}", textDocument={"uri": uri},
                         position={"line": line, "character": character})


@contextlib.contextmanager
def server(grundy, folder, *arguments, **initialization):
    with subprocess.Popen([grundy, "--lsp", *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0,
                          cwd=folder, env=environment(grundy, folder, XDG_CACHE_HOME="")) as process:
        client = Client(process)
        assert client.call("initialize", **initialization)["capabilities"]["hoverProvider"]
        yield client
        assert client.call("shutdown") is None
        client.write(frame({"method": "exit"}))
        assert process.wait(PATIENCE) == 0 and process.stdout.read() == b""


def test_mistakes_are_marked_as_they_are_typed(grundy, folder):
    uri = "untitled:Untitled-1"
    with server(grundy, folder) as client:
        found, = client.tell("didOpen", uri, '\ufeff1\r\n\t"e\u0301é😀" + kayels(3)')
        assert span(found["range"]) == (1, 11, 1, 17) and found["severity"] == 1
        assert found["message"] == "unknown name `kayels`\nDid you mean `kayles`?"
        assert [found["severity"] for found in client.change(uri, "game g { pile n; move take 1 | 2 }")] == [2]
        assert client.change(uri, 'x = 1 / 0; save(nim, "ran.game"); first(n for n in 1..10**18 if n < 0)') == []
        assert client.change(uri, "(") and client.tell("didClose", uri) == []
    assert list(folder.iterdir()) == []


def test_used_files_are_followed(grundy, folder):
    home = folder.resolve() / "mes règles 100%"
    home.mkdir()
    used, main = home / "été.game", (home / "main.game").as_uri()
    used.write_bytes('\ufeff"é"; def f(x) = x\r\n'.encode("utf-16-le"))
    with server(grundy, folder) as client:
        assert client.tell("didOpen", main, '1\nuse "été.game"\nf(1)') == []
        found = client.ask("definition", main, 2)
        assert found["uri"] == used.as_uri() and span(found["range"]) == (0, 9, 0, 10)
        assert client.ask("definition", main, 1, 6)["uri"] == used.as_uri()

        spelt = used.as_uri().replace("%C3%A9", "%c3%a9")
        assert len(client.tell("didOpen", spelt, "\ndef f(x) = y")) == 1
        found, = client.diagnostics[main]
        assert span(found["range"]) == (1, 0, 1, 14) and found["message"].startswith("été.game:2: unknown name `y`\n")
        location = found["relatedInformation"][0]["location"]
        assert location["uri"] == spelt and span(location["range"]) == (1, 11, 1, 12)
        client.tell("didClose", spelt)
        assert client.diagnostics[main] == []
        used.unlink()
        assert "cannot read" in client.tell("didSave", main)[0]["message"]
        os.mkfifo(used)
        assert client.tell("didSave", main) == [] and client.ask("hover", main, 2) is None


def test_help_completion_and_outline(grundy, folder):
    uri = (folder / "rules.game").as_uri()
    with server(grundy, folder, capabilities=ABLE) as client:
        client.tell("didOpen", uri, RULES + 'value mi(\n"😀')
        assert client.ask("hover", uri, 1, 6)["contents"]["value"] == (
            "```grundy\nmine[k](n)\n```\nTake \\*one\\*, or `2 * k`. !\\[x](y)")
        assert "Chooses an amount" in client.ask("hover", uri, 3, 13)["contents"]["value"]
        assert client.ask("hover", uri, 10**12, 10**12) is None and client.ask("definition", uri, 5, 1) is None
        first = client.ask("completion", uri, 5, 8)[0]
        assert (first["label"], first["detail"]) == ("mine", "mine[k](n)")
        assert span(first["textEdit"]["range"]) == (5, 6, 5, 8)
        game, = client.ask("documentSymbol", uri)
        assert span(game["range"]) == (1, 0, 4, 1) and [child["name"] for child in game["children"]] == ["n", "two"]
    with server(grundy, folder) as client:
        client.tell("didOpen", uri, RULES)
        assert client.ask("hover", uri, 1, 6)["contents"]["value"].startswith("mine[k](n)\nTake *one*")
        assert [found["location"]["uri"] for found in client.ask("documentSymbol", uri)] == [uri] * 3


def test_a_library_game_is_shown_in_a_copy(grundy, folder):
    copy = folder.resolve() / ".cache/grundy/library/piles.game"
    with server(grundy, folder, "--sandbox") as client:
        client.tell("didOpen", "untitled:1", "kayles(3)")
        assert client.ask("definition", "untitled:1") is None and not copy.exists()
    copy.parent.mkdir(parents=True)
    copy.write_text("# An older version\n")
    with server(grundy, folder) as client:
        client.tell("didOpen", "untitled:1", "kayles(3)")
        found = client.ask("definition", "untitled:1")
        assert found["uri"] == copy.as_uri() and copy.read_text() == (ROOT / "games/piles.game").read_text()
        assert copy.read_text().splitlines()[found["range"]["start"]["line"]].startswith("game kayles")


def test_the_language_is_the_commands_or_the_editors(grundy, folder):
    for arguments, locale, word in [(["--lang", "fr"], "en", "inconnu"), ([], "fr-CH", "inconnu"),
                                    (["--lang", "en"], "fr", "unknown"), ([], "de", "unknown")]:
        with server(grundy, folder, *arguments, locale=locale) as client:
            assert word in client.tell("didOpen", "untitled:1", "zzz")[0]["message"]


def test_bad_messages_get_errors_and_the_server_goes_on(grundy, folder):
    with server(grundy, folder) as client:
        for data, code in [(frame(b"{"), -32700), (frame(b""), -32700), (frame(b'"\xff"'), -32700),
                           (frame(b"[" * 5000), -32700), (frame(b"[]"), -32600), (frame({"id": 1}), -32600),
                           (frame({"id": {}, "method": "shutdown"}), -32600), (b"hello\r\n\r\n", -32700),
                           (b"Content-Length: -4\r\n\r\n", -32700), (b"Content-Length: %d\n\n" % 10**30, -32700),
                           (b"content-length: 2\r\n\r\n{\"too\": \"short\"}", -32700),
                           (frame({"id": 1, "method": "textDocument/hover", "params": 7}), -32602)]:
            client.write(data)
            assert client.read()["error"]["code"] == code, data
        for method in ["$/cancelRequest", "textDocument/didOpen", "textDocument/didChange", "textDocument/didClose"]:
            client.write(frame({"method": method, "params": {"textDocument": {"uri": 5}}}))
        client.write(frame({"id": 9, "result": None}))
        assert client.call("initialize") == -32600
        for uri in ["file://", "file:///%", "file:///%00%ff", "file://elsewhere/a.game"]:
            assert len(client.tell("didOpen", uri, "x\0y")) == 1
        assert client.ask("hover", uri, -1) == -32602 and client.ask("hover", "file:///closed") == -32602


def test_exit_statuses_are_the_protocols(grundy, folder):
    def serve(*methods, rest=b""):
        messages = [{"method": method, **({} if method == "exit" else {"id": 1})} for method in methods]
        return run(grundy, folder, "--lsp", stdin=b"".join(map(frame, messages)) + rest)

    assert serve("initialize", "exit")[0] == serve()[0] == serve(rest=b"Content-Length: 9\r\n\r\n{")[0] == 1
    status, output, errors = serve("shutdown", "initialize", "shutdown", "shutdown", "exit")
    assert (status, errors) == (0, "") and output.index("-32002") < output.index("-32600")
    status, _, errors = run(grundy, folder, "--lsp", "rules.game")
    assert status == 2 and "runs nothing" in errors


def test_neovim_with_the_documented_configuration(grundy, folder):
    assert shutil.which("nvim"), "`make deps test` installs Neovim"
    (folder / "init.lua").write_text(example("docs/editors.md", "lua"))
    (folder / "mes règles.game").write_text(RULES)
    (folder / "main.game").write_text('use "mes règles.game"\n"e\u0301😀"; mine[1](nimm)\n')
    folders = {f"XDG_{kind}_HOME": str(folder / kind) for kind in ["CONFIG", "CACHE", "DATA", "STATE"]}
    command = ["nvim", "--headless", "-n", "-u", "init.lua", "main.game", "-S", ROOT / "tests/cli/neovim.lua"]
    done = subprocess.run(command, cwd=folder, env=environment(grundy, folder, **folders), stdin=subprocess.DEVNULL,
                          capture_output=True, text=True, timeout=2 * PATIENCE)
    assert done.returncode == 0, done.stderr
