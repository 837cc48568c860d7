/* The sentences of a match, and its list of moves. */
#include "session/match_words.h"

#include "report/columns.h"
#include "report/document.h"
#include "report/players.h"
#include "report/words.h"
#include "session/session.h"

enum { LETTER_COUNT = 26 };

bool match_has_letters(const Match *match) { return match_runtime(match)->session->flags & GRUNDY_LETTERED_MOVES; }

const char *match_label(const Match *match, size_t index) {
    Runtime *rt = match_runtime(match);
    if (!match_has_letters(match)) return scratch_printf(rt, "%zu", index + 1);
    char letter = (char)('a' + index % LETTER_COUNT);
    return index < LETTER_COUNT ? scratch_printf(rt, "%c", letter)
                                : scratch_printf(rt, "%c%zu", letter, index / LETTER_COUNT + 1);
}

const char *match_prompt(const Match *match) {
    if (match->phase == MATCH_CHOOSING_SIDE && !match->is_between_people) return TRANSLATABLE("your side");
    if (match->phase != MATCH_PLAYING) return TRANSLATABLE("who starts");
    if (!match->is_between_people) return TRANSLATABLE("your move");
    if (match_is_partizan(match)) return player_name(match_player(match));
    return match_mover(match) == CONTESTANT_USER ? TRANSLATABLE("player 1") : TRANSLATABLE("player 2");
}

Value match_contestant_id(const Match *match, Contestant contestant) {
    static const char *const ids[][3] = {{"me", "grundy", "nobody"}, {"first", "second", "nobody"}};
    return value_string(ids[match->is_between_people][contestant]);
}

Value match_words_name(const Match *match, Contestant contestant) {
    Runtime *rt = match_runtime(match);
    Value side = player_value(match_side_of(match, contestant));
    if (match->is_between_people)
        return match_is_partizan(match)
                   ? side
                   : SENTENCE(rt, "play.player", "Player {number}", {"number", value_integer(contestant + 1)});
    Value name = contestant == CONTESTANT_USER ? SENTENCE(rt, "play.you", "You") : value_string("grundy");
    if (!match_is_partizan(match)) return name;
    return SERIES(rt, "", name, value_string(scratch_printf(rt, " (%s)", value_to_string(rt, side))));
}

static Value words_of_verdict(const Match *match, Contestant winner) {
    Runtime *rt = match_runtime(match);
    if (winner == CONTESTANT_NOBODY) return SENTENCE(rt, "play.draw", "A draw");
    if (match->is_between_people)
        return SENTENCE(rt, "play.player_wins", "{player} wins", {"player", match_words_name(match, winner)});
    return winner == CONTESTANT_USER ? SENTENCE(rt, "play.you_win", "You win")
                                     : SENTENCE(rt, "play.grundy_wins", "grundy wins");
}

Value match_words_status(const Match *match) {
    Runtime *rt = match_runtime(match);
    if (match->phase == MATCH_ABANDONED) return SENTENCE(rt, "play.unfinished", "The game was left unfinished.");
    if (match->phase == MATCH_FINISHED)
        return SENTENCE(rt, "play.finished", "{verdict}: {reason}.",
                        {"verdict", phrase_strong(rt, words_of_verdict(match, match_winner(match)))},
                        {"reason", words_finish(rt, match_position(match))});
    ReportField mover = {"player", match_words_name(match, match_mover(match))};
    if (match->phase == MATCH_RESIGNED)
        return match->is_between_people ? SENTENCE(rt, "play.player_resigned", "{player} resigns.", mover)
                                        : SENTENCE(rt, "play.resigned", "You resign.");
    if (match->is_between_people || match_mover(match) != CONTESTANT_USER)
        return SENTENCE(rt, "play.to_move", "{player} is to move.", mover);
    return match_is_partizan(match)
               ? SENTENCE(rt, "play.your_move_as", "Your move, as {side}.", {"side", player_value(match->side)})
               : SENTENCE(rt, "play.your_move", "Your move.");
}

Value match_words_question(const Match *match) {
    Runtime *rt = match_runtime(match);
    if (match->phase == MATCH_CHOOSING_STARTER)
        return SENTENCE(rt, "play.who_starts", "Who starts: me or grundy? (Enter for me)");
    return match->is_between_people
               ? SENTENCE(rt, "play.which_side_starts", "Who starts: Left or Right? (Enter for Left)")
               : SENTENCE(rt, "play.which_side", "Which side do you play: Left or Right? (Enter for Left)");
}

Value match_words_instructions(const Match *match) {
    Runtime *rt = match_runtime(match);
    if (match_has_letters(match))
        return SENTENCE(rt, "play.instructions_letters",
                        "Type a move's letter, its words or the position that it leaves; or hint, undo, moves, show or "
                        "resign.");
    return SENTENCE(rt, "play.instructions_numbers",
                    "Type a move's number, or the position that it leaves; or hint, undo, moves, show or resign.");
}

Value match_words_menu(const Match *match, MatchMoves moves, Options options, size_t most) {
    Runtime *rt = match_runtime(match);
    Value from = match_position(match);
    Columns rows = columns_new(rt, 3, "rl");
    for (size_t i = 0; i < options.count; i++) {
        if (columns_skip(&rows, i, options.count, most)) continue;
        int64_t index = match_moves_find(match, moves, &options.items[i]);
        columns_add(&rows, index < 0 ? value_none()
                                     : value_string(scratch_printf(rt, "%s.", match_label(match, (size_t)index))));
        columns_add(&rows, move_of_option(rt, from, &options.items[i]));
        columns_add(&rows, words_result(rt, option_result(rt, from, &options.items[i])));
    }
    Document doc = document_new(rt);
    bool is_whole_list = options.items == moves.listed.items;
    if (options.count > 0) document_add_detail(&doc, value_none(), columns_finish(&rows));
    if (options.count == 0 && !is_whole_list) SAY(&doc, "play.no_move_with", "No move was found with that number.");
    if (moves.has_samples && is_whole_list)
        SAY(&doc, "play.sample",
            "There are too many moves to list. Type any other's words, or the position that it leaves.");
    return document_finish(&doc);
}

Value match_words_move(const Match *match) {
    Runtime *rt = match_runtime(match);
    Value mover = match_words_name(match, match_mover_at(match, match->steps.count - 2));
    return SENTENCE(rt, "play.move", "{mover}: {move}, leaving {position}.", {"mover", phrase_strong(rt, mover)},
                    {"move", match_step(match)->move}, {"position", match_position(match)});
}

Value match_words_hint(const Match *match, const Option *best, Outcome outcome) {
    Runtime *rt = match_runtime(match);
    if (!best) return SENTENCE(rt, "play.no_hint", "This position is too large for a hint.");
    ReportField move = {"move", move_of_option(rt, match_position(match), best)};
    if (outcome == OUTCOME_N) return SENTENCE(rt, "play.hint_win", "You can win: {move}.", move);
    if (outcome == OUTCOME_DRAW) return SENTENCE(rt, "play.hint_draw", "You can hold the draw: {move}.", move);
    return SENTENCE(rt, "play.hint_loss", "Every move loses to best play. To hold out: {move}.", move);
}

Value match_words_undo(const Match *match, bool undone) {
    Runtime *rt = match_runtime(match);
    if (undone && match->is_between_people) return SENTENCE(rt, "play.undone_last", "The last move is taken back.");
    return undone ? SENTENCE(rt, "play.undone", "Your last move is taken back.")
                  : SENTENCE(rt, "play.nothing_to_undo", "You have no move to take back.");
}

Value match_words_no_such_number(const Match *match, Options options) {
    Runtime *rt = match_runtime(match);
    if (match_has_letters(match))
        return SENTENCE(rt, "play.no_such_amount",
                        "No move takes that many counters. Type a move's letter, such as a; `moves` lists them all.");
    return SENTENCE(rt, "play.no_such_number", "The moves are numbered from 1 to {count}.",
                    {"count", phrase_count(options.count)});
}

Value match_words_ambiguous(const Match *match) {
    Runtime *rt = match_runtime(match);
    return match_has_letters(match)
               ? SENTENCE(rt, "play.ambiguous_letters", "That fits more than one move. Type its letter instead.")
               : SENTENCE(rt, "play.ambiguous_numbers", "That fits more than one move. Type its number instead.");
}

Value match_words_not_found(const Match *match) {
    return SENTENCE(match_runtime(match), "play.not_found",
                    "No such move was found, and there are too many to try them all.");
}

Value match_words_not_a_move(const Match *match, Options options, const char *cause) {
    Runtime *rt = match_runtime(match);
    Document doc = document_new(rt);
    if (cause)
        SAY(&doc, "play.not_a_move_because", "That is not a move: {cause}.", {"cause", value_string(cause)});
    else
        SAY(&doc, "play.not_a_move", "That is not a move.");
    if (options.count > 0)
        SAY(&doc, "play.how_to_move",
            "For the first move in the list, type {label} or {position}. `help` lists the other commands.",
            {"label", value_string(match_label(match, 0))},
            {"position", option_result(rt, match_position(match), options.items)});
    return document_finish(&doc);
}
