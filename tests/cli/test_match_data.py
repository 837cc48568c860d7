"""Matches as a host that draws them sees them: two people, the data of each turn, and the values."""

import json

from test_command import run


def replies(grundy, folder, program, *answers, flags=()):
    requests = [{"run": program}, *({"answer": answer} for answer in answers)]
    status, out, err = run(grundy, folder, "--requests", *flags, stdin="\n".join(map(json.dumps, requests)).encode())
    found = [json.loads(line) for line in out.splitlines()]
    assert status == 0 and all(reply["status"] == 0 for reply in found), err + out
    return found


def turn_of(reply):
    return next(line for line in reply["lines"] if isinstance(line["result"], dict) and "ways" in line["result"])


def sites_of(move):
    return move["document"][0]["sites"]


def first_moves(grundy, folder, rules, position):
    turn = turn_of(replies(grundy, folder, f'{rules}\nplay({position}, Left, "friend")')[0])["result"]
    return {move["result"]: move for move in turn["moves"]}


def test_two_people_take_turns_undo_and_are_reviewed(grundy, folder):
    said = replies(grundy, folder, 'play(nim(1, 2), "friend")', "nim(1, 1)", "undo", "nim(1, 0)", "hint", "1")
    assert [reply.get("prompt") for reply in said] == ["player 1", "player 2", "player 1", "player 2", "player 2", None]
    assert [turn_of(reply)["state"]["can_undo"] for reply in said[:4]] == [False, True, False, True]
    assert said[4]["lines"][0]["move"]["label"] == "1"
    review = said[-1]["result"]
    assert (review["winner"], review["blunders"], review["state"]["position"]) == ("second", [1], "nim(0, 0)")
    assert [(move["name"], move["words"]) for move in review["state"]["history"]] == [
        ("Player 1", "in nim(2), take 2"), ("Player 2", "in nim(1), take 1")]


def test_the_winner_between_people_follows_each_ending(grundy, folder):
    for ending, winner in [("", "first"), ("misere", "second"), ("win when n == 0", "first"),
                           ("lose when n == 0", "second"), ("draw when n == 0", "nobody")]:
        rules = f'game g {{ pile n; move take 1; {ending} }}; play(g(1), "friend")'
        assert replies(grundy, folder, rules, "1")[-1]["result"]["winner"] == winner, ending
    assert replies(grundy, folder, 'play(nim(3), "friend")', "3", "resign")[-1]["result"]["winner"] == "first"


def test_the_questions_have_their_answers(grundy, folder):
    side, starter, turn = replies(grundy, folder, "play domineering(2, 2)", "Right", "friend")
    assert side["lines"][0]["question"]["answers"] == ["Left", "Right"]
    assert starter["lines"][0]["question"]["answers"] == ["me", "grundy", "friend"]
    assert (turn["prompt"], turn_of(turn)["state"]["side"]) == ("Right", "Right")


def test_two_people_need_no_solution(grundy, folder):
    said = replies(grundy, folder, 'play(cram(9, 11), "friend")', "values", "hint", "1", "resign",
                   flags=["--time-limit", "0.3"])
    assert said[1]["result"]["value"] is None and said[2]["lines"][0]["move"] is None
    assert (said[-1]["result"]["winner"], said[-1]["result"]["unjudged"]) == ("first", 1)


def test_the_last_move_is_grundys(grundy, folder):
    last = turn_of(replies(grundy, folder, 'play(nim(1, 4), "grundy")')[0])["state"]["last"]
    assert (last["document"][0]["scene"], sites_of(last)) == (1, [{"site": "counters", "field": "n", "count": 3}])
    assert last["from"]["document"][0]["scenes"][0]["title"] == "nim(4)"


def test_assignments_have_sites(grundy, folder):
    moves = first_moves(grundy, folder, "game g { piles a, b; move { a -= 2; b += 1 } }", "g(3, 0)")
    assert sites_of(moves["g(1, 1)"]) == [{"site": "counters", "field": "a", "count": 2},
                                          {"site": "added", "field": "b", "count": 1}]
    moves = first_moves(grundy, folder, "game g { tokens t[] unordered; move t[1] = 0 }", "g(2, 5)")
    assert [(site["from"], site["to"]) for move in moves.values() for site in sites_of(move)] == [(5, 0)]
    moves = first_moves(grundy, folder, "game g { pile n; move become g(1) + g(n - 3) when n > 3 }", "g(7)")
    assert [site.get("count") or site["sizes"] for site in sites_of(moves["g(1, 4)"])] == [2, [1, 4]]


def test_picks_are_what_the_player_chose(grundy, folder):
    for position, result, picks in [('chomp(2x2)', 'chomp(".#/.#")', [[1, 0]]),
                                    ('konane("xo.")', 'konane("..x")', [[0, 0], [2, 0]]),
                                    ('amazons("x..")', 'amazons("#.x")', [[0, 0], [2, 0], [0, 0]]),
                                    ('cram(1x2)', 'cram("##")', [])]:
        assert [pick["at"] for pick in first_moves(grundy, folder, "", position)[result]["picks"]] == picks, position
    [cut] = first_moves(grundy, folder, "", 'red_blue_hackenbush("0 -- 1 [color=blue]")').values()
    assert cut["picks"] == [{"report": "edge", "from": 0, "to": 1, "colour": "blue"}]


def test_the_regions_of_a_board_keep_their_cells(grundy, folder):
    rules = 'game g { board b; move { replace ".." with "##"; split b } }; play(g(1x7), "friend")'
    turn = turn_of(replies(grundy, folder, rules)[0])["result"]
    labels = {sites_of(move)[0]["at"][0]: move["label"] for move in turn["moves"] + turn["ways"]}
    assert sorted(labels) == [0, 1, 2, 3, 4, 5] and turn["ways"]
    for x, offsets in [(0, [2]), (5, [0]), (2, [0, 4]), (3, [0, 5])]:
        state = turn_of(replies(grundy, folder, rules, labels[x])[1])["state"]
        assert [(place["frame"], place["offset"]) for place in state["placements"]] == [(0, [at, 0]) for at in offsets]


def test_the_pieces_of_a_graph_keep_their_layout(grundy, folder):
    said = replies(grundy, folder, 'play(node_kayles(path(7)), "friend")', 'node_kayles("0-1") + node_kayles("5-6")')
    before, after = (turn_of(reply)["state"] for reply in said)
    assert before["frames"] == after["frames"] and len(after["frames"][0]["layout"]["centres"]) == 7
    assert [place["frame"] for place in after["placements"]] == [0, 0]


def test_a_pile_with_too_many_moves(grundy, folder):
    said = replies(grundy, folder, 'play(nim(10**12, 2), "friend")', "moves 777", "nim(123456789012, 2)", "take 54321")
    turn = turn_of(said[0])["result"]
    assert (turn["move_count"], turn["partial"]) == (None, [0])
    [found] = said[1]["lines"][0]["moves"]
    assert (found["label"], found["result"]) == (None, "nim(999999999223, 2)")
    assert turn_of(said[3])["state"]["position"] == "nim(123456734691, 2)"
    split = replies(grundy, folder, 'play(kayles(10**9), "friend")', "kayles(4000001, 995999997)")[1]
    assert turn_of(split)["state"]["position"] == "kayles(4000001, 995999997)"


def test_each_part_has_its_share_of_a_long_list(grundy, folder):
    said = replies(grundy, folder, 'play(nim(2500, 3), "me")', "show all")
    some, every = (turn_of(reply)["result"] for reply in said)
    assert (len(some["moves"]), some["move_count"], some["partial"]) == (2000, 2503, [0])
    assert sum(move["document"][0]["scene"] for move in some["moves"]) == 3
    assert (len(every["moves"]), every["partial"]) == (2503, [])


def test_the_values_of_the_two_pawns(grundy, folder):
    program = 'play(two_pawns(violet = (2, 2), orange = (2, 3)), "me")'
    values = replies(grundy, folder, program, "values")[1]["result"]
    violet, orange = ({tuple(at): int(value) for at, value in zip(grid["places"], grid["values"])}
                      for grid in values["grids"])
    assert [violet[x, 1] for x in range(5)] == [1, 2, 3, 2, 3]
    assert len(orange) == 25 and all(value == (x + y) % 3 for (x, y), value in orange.items())
    assert sum(move["verdict"] == "win" for move in values["moves"]) == 4


def test_values_are_forms_or_outcomes_where_they_must_be(grundy, folder):
    def values(position):
        return replies(grundy, folder, f'play({position}, Left, "me")', "values")[1]["result"]
    assert values("domineering(2, 2) + domineering(2, 1)")["parts"] == ["+-1", "1"]
    misere = values("misere(nim(1, 2))")
    assert (misere["value"], misere["parts"]) == (None, [])
    assert [move["value"] for move in misere["moves"]] == ["N", "P", "N"]
