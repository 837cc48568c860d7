/* An answer is tried in turn as a command, a label in the list of moves, a move's words, and an expression. */
#include "session/dialogue.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "report/players.h"
#include "report/reach.h"
#include "report/referee.h"
#include "report/reports.h"
#include "report/words.h"
#include "session/match_data.h"
#include "session/match_values.h"
#include "session/match_words.h"
#include "session/output.h"
#include "syntax/parse.h"
#include "value/print.h"
#include "vm/construct.h"
#include "vm/machine.h"
#include "vm/partizan.h"

enum { MOVES_LISTED = 20 };

static void say(const Match *match, Value result) { output_result(match_runtime(match)->session, result); }

static void say_with(const Match *match, Value said, const char *key, Value data) {
    output_with_data(match_runtime(match)->session, said, key, data);
}

/* `words` are separated by spaces. */
static bool is_listed(const char *word, const char *words) {
    for (size_t size; *words; words += size + (words[size] == ' ')) {
        size = strcspn(words, " ");
        if (strlen(word) == size && strncasecmp(word, words, size) == 0) return true;
    }
    return false;
}

/* The English words work in every language, beside that language's own. */
static bool is_one_of(const Runtime *rt, const char *word, const char *words) {
    return is_listed(word, words) || is_listed(word, translate(rt, words));
}

static void make_move(Match *match, const Option *option) {
    match_move(match, option);
    say_with(match, match_words_move(match), "state", match_data_state(match));
}

static void show_turn(const Match *match, MatchMoves moves, size_t most) {
    say_with(match, match_data_turn(match, moves, most), "state", match_data_state(match));
}

/* Makes grundy's move if it is grundy's turn, and then shows the position and the moves. */
static void go_on(Match *match) {
    Runtime *rt = match_runtime(match);
    if (!match_is_person(match, match_mover(match))) {
        const Option *best = solver_best_option_for(rt, match_position(match), match_player(match));
        if (best) make_move(match, best);
    }
    MatchMoves moves = match_is_person(match, match_mover(match)) ? match_moves(match) : (MatchMoves){0};
    if (moves.listed.count == 0 && !moves.has_samples) {
        match->phase = MATCH_FINISHED;
        return;
    }
    show_turn(match, moves, MOVES_AS_DATA);
    say(match, match_words_menu(match, moves, moves.listed, MOVES_LISTED));
}

static void play_move(Match *match, const Option *option) {
    make_move(match, option);
    go_on(match);
}

typedef struct TypedExpression {
    const char *text;
    Arena arena;
    /* A position, a report, or VALUE_NONE if the text is neither. */
    Value value;
} TypedExpression;

static void evaluate_typed(Runtime *rt, void *data) {
    TypedExpression *typed = data;
    ErrorList mistakes = {.arena = &rt->scratch};
    NodeList statements =
        parse_source(rt, source_new(&rt->scratch, "<move>", typed->text, strlen(typed->text)), &mistakes).statements;
    if (statements.count != 1 || statements.first->kind != NODE_QUERY) return;
    Program program = lower_file(&typed->arena, &rt->session->environment, statements, PURPOSE_RUN, &mistakes);
    if (mistakes.count > 0) return;
    const Statement *statement = program.statements.items;
    Value value = machine_run(rt, code_for_expr(&typed->arena, NULL, statement->expr, statement->slot_count), NULL, 0);
    typed->value =
        value_copy(&rt->scratch,
                   value.kind == VALUE_REPORT
                       ? value
                       : (value.kind == VALUE_FORM ? expect_game : expect_position)(rt, TRANSLATABLE("a move"), value));
}

/* The text of the parts that differ between two positions, as they are in the second. */
static const char *changed_parts(Runtime *rt, Value from, Value to) {
    uint32_t first = 0, same = 0, most = from.count < to.count ? from.count : to.count;
    while (first < most && part_compare(rt, from.parts[first], to.parts[first]) == 0) first++;
    while (first + same < most &&
           part_compare(rt, from.parts[from.count - 1 - same], to.parts[to.count - 1 - same]) == 0)
        same++;
    return first + same == to.count ? "0"
                                    : print_whole(rt, position_of(to.parts + first, to.count - first - same, false));
}

/* The expression is the position that a move leaves, or a command such as `explain p`. */
static void try_expression(Match *match, MatchMoves moves, const char *text) {
    Runtime *rt = match_runtime(match);
    TypedExpression typed = {text, {.rt = rt}, value_none()};
    bool ran = runtime_try(rt, evaluate_typed, &typed);
    arena_free(&typed.arena);
    if (!ran && problem_is_exhaustion(&rt->problem)) raise_again(rt);
    if (!is_position(typed.value)) {
        const char *cause =
            ran ? NULL : arena_string(&rt->scratch, rt->problem.message, strcspn(rt->problem.message, "\n"));
        say(match, typed.value.kind == VALUE_REPORT ? typed.value : match_words_not_a_move(match, moves.listed, cause));
        return;
    }
    Value from = match_position(match), wanted = position_of(typed.value.parts, typed.value.count, from.misere);
    const Option *option = referee_find_among(rt, from, wanted, moves.listed);
    if (!option && moves.has_samples)
        option =
            referee_find_among(rt, from, wanted, match_moves_for_text(match, moves, changed_parts(rt, from, wanted)));
    if (option)
        play_move(match, option);
    else if (moves.has_samples)
        say(match, match_words_not_found(match));
    else
        say(match, report_why(rt, from, wanted, movers_of(match_player(match))));
}

static bool has_words(const Match *match, const Option *option, const char *text) {
    Runtime *rt = match_runtime(match);
    Value from = match_position(match);
    Part part = from.parts[option->part];
    Value wordings[] = {words_move(rt, part, &option->move), words_statements(rt, part, &option->move)};
    for (size_t i = 0; i < COUNT_OF(wordings); i++)
        if (strcmp(text, phrase_text(rt, wordings[i])) == 0 ||
            strcmp(text, phrase_text(rt, words_in_part(rt, from, option->part, wordings[i]))) == 0)
            return true;
    return false;
}

/* Whether the move takes counters, and takes this many each time that it does. */
static bool takes(const Option *option, unsigned long long amount) {
    bool found = false;
    for (const TraceStep *note = option->move.trace; note; note = note->previous) {
        if (note->guard || note->step->kind != STEP_TAKE) continue;
        if ((unsigned long long)note->chosen.integer != amount) return false;
        found = true;
    }
    return found;
}

/* Where the moves have letters, a number is an amount to take. Elsewhere it is a move's place in the list. */
static void try_number(Match *match, Options options, unsigned long long number) {
    const Option *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < options.count; i++) {
        if (match_has_letters(match) ? !takes(&options.items[i], number) : i + 1 != number) continue;
        found = &options.items[i];
        count++;
    }
    if (count == 1)
        play_move(match, found);
    else
        say(match, count == 0 ? match_words_no_such_number(match, options) : match_words_ambiguous(match));
}

/* The listed options, and those others that the text may mean. */
static Options options_for_text(const Match *match, MatchMoves moves, const char *text) {
    if (!moves.has_samples) return moves.listed;
    Runtime *rt = match_runtime(match);
    Options options = {0}, others = match_moves_for_text(match, moves, text);
    for (size_t i = 0; i < moves.listed.count; i++) arena_push(&rt->scratch, &options, moves.listed.items[i]);
    for (size_t i = 0; i < others.count; i++)
        if (match_moves_find(match, moves, &others.items[i]) < 0) arena_push(&rt->scratch, &options, others.items[i]);
    return options;
}

static bool is_number(const char *text) { return text[0] && !text[strspn(text, "0123456789")]; }

/* "3/17" is the move with the label 3, as the 17th run of its part's rules makes it. */
static const Option *way_labelled(const Match *match, MatchMoves moves, const char *text) {
    const char *stroke = strchr(text, '/');
    if (!stroke || !is_number(stroke + 1)) return NULL;
    const char *label = arena_string(&match_runtime(match)->scratch, text, (size_t)(stroke - text));
    for (size_t i = 0; i < moves.listed.count; i++) {
        uint32_t part = moves.listed.items[i].part;
        if (moves.is_sampled[part] || strcmp(label, match_label(match, i)) != 0) continue;
        Options runs = match_runs(match, part);
        unsigned long long run = strtoull(stroke + 1, NULL, 10) - 1;
        if (run < runs.count && match_moves_find(match, moves, &runs.items[run]) == (int64_t)i) return &runs.items[run];
    }
    return NULL;
}

static void try_move(Match *match, const char *text) {
    Runtime *rt = match_runtime(match);
    MatchMoves moves = match_moves(match);
    size_t size = strlen(text), count = 0;
    const char *label = arena_string(&rt->scratch, text, size - (text[size - 1] == '.'));
    if (is_number(label)) {
        try_number(match, match_has_letters(match) ? options_for_text(match, moves, label) : moves.listed,
                   strtoull(label, NULL, 10));
        return;
    }
    const Option *found = way_labelled(match, moves, label);
    if (found) {
        play_move(match, found);
        return;
    }
    Options options = options_for_text(match, moves, text);
    for (size_t i = 0; i < options.count; i++) {
        size_t mark = arena_mark(&rt->scratch);
        budget_spend(rt, 8);
        bool is_label =
            match_has_letters(match) && i < moves.listed.count && strcasecmp(label, match_label(match, i)) == 0;
        if (is_label || has_words(match, &options.items[i], text)) {
            found = &options.items[i];
            count++;
        }
        arena_release(&rt->scratch, mark);
    }
    if (count == 0)
        try_expression(match, moves, text);
    else if (count == 1)
        play_move(match, found);
    else
        say(match, match_words_ambiguous(match));
}

static void undo(Match *match) {
    bool can_undo = match_can_undo(match);
    if (can_undo) match_undo(match);
    say(match, match_words_undo(match, can_undo));
    if (can_undo) go_on(match);
}

typedef struct MatchHint {
    const Match *match;
    const Option *best;
    Outcome outcome;
} MatchHint;

static void find_hint(Runtime *rt, void *data) {
    MatchHint *hint = data;
    hint->outcome = solver_outcome_for(rt, match_position(hint->match), match_player(hint->match));
    hint->best = solver_best_option_for(rt, match_position(hint->match), match_player(hint->match));
}

/* Only two people can be playing a game that grundy has not solved. */
static void give_hint(const Match *match) {
    MatchHint hint = {.match = match};
    if (match->is_between_people)
        reach_try(match_runtime(match), &(Reach){0}, find_hint, &hint);
    else
        find_hint(match_runtime(match), &hint);
    say_with(match, match_words_hint(match, hint.best, hint.outcome), "move",
             hint.best && match_has_data(match) ? match_data_move(match, match_moves(match), hint.best) : value_none());
}

/* With a number, only the moves that use it are listed. */
static void list_moves(const Match *match, const char *number) {
    Runtime *rt = match_runtime(match);
    MatchMoves moves = match_moves(match);
    if (!number[0]) {
        say(match, match_words_menu(match, moves, moves.listed, SIZE_MAX));
        return;
    }
    Options all = options_for_text(match, moves, number), found = {0};
    ValueList data = {0};
    for (size_t i = 0; i < all.count && found.count < MOVES_AS_DATA; i++) {
        if (!move_uses_number(&all.items[i].move, strtoll(number, NULL, 10))) continue;
        arena_push(&rt->scratch, &found, all.items[i]);
        arena_push(&rt->scratch, &data, match_data_move(match, moves, &all.items[i]));
    }
    say_with(match, match_words_menu(match, moves, found, SIZE_MAX), "moves", list_value(data));
}

static void answer_turn(Match *match, const char *text) {
    Runtime *rt = match_runtime(match);
    size_t size = strcspn(text, " ");
    const char *command = arena_string(&rt->scratch, text, size), *rest = text + size + strspn(text + size, " ");
    if (is_one_of(rt, text, "resign quit exit"))
        match->phase = MATCH_RESIGNED;
    else if (is_one_of(rt, text, "undo"))
        undo(match);
    else if (is_one_of(rt, text, "hint"))
        give_hint(match);
    else if (is_one_of(rt, text, "values"))
        say_with(match, match_values(match, match_moves(match)), NULL, value_none());
    else if (is_one_of(rt, command, "moves") && (!rest[0] || is_number(rest)))
        list_moves(match, rest);
    else if (is_one_of(rt, command, "show") && (!rest[0] || strcmp(rest, "all") == 0))
        show_turn(match, match_moves(match), rest[0] ? MOST_MOVES_AS_DATA : MOVES_AS_DATA);
    else if (is_one_of(rt, text, "help ?"))
        say(match, match_words_instructions(match));
    else if (text[0])
        try_move(match, text);
}

static Contestant contestant_named(const Runtime *rt, const char *word) {
    if (is_one_of(rt, word, "me i user human first yes y")) return CONTESTANT_USER;
    return is_one_of(rt, word, "grundy you computer second no n") ? CONTESTANT_OPPONENT : CONTESTANT_NOBODY;
}

static bool names_friend(const Runtime *rt, const char *word) { return is_one_of(rt, word, "friend"); }

static void ask_question(const Match *match) {
    Runtime *rt = match_runtime(match);
    const Value sides[] = {player_value(PLAYER_LEFT), player_value(PLAYER_RIGHT)},
                starters[] = {value_string("me"), value_string("grundy"), value_string("friend")};
    bool is_of_side = match->phase == MATCH_CHOOSING_SIDE;
    say_with(match, match_words_question(match), "question",
             RECORD(rt, "question", {"start", match_position(match)},
                    {"answers", is_of_side ? value_of_items(VALUE_LIST, sides, COUNT_OF(sides))
                                           : value_of_items(VALUE_LIST, starters, COUNT_OF(starters))}));
}

static void start(Match *match, Contestant starter) {
    match_start(match, starter);
    /* In a page, moves are clicked. */
    if (!(match_runtime(match)->session->flags & GRUNDY_HTML)) say(match, match_words_instructions(match));
    go_on(match);
}

static void answer_who_starts(Match *match, const char *text) {
    match->is_between_people = names_friend(match_runtime(match), text);
    Contestant starter =
        text[0] && !match->is_between_people ? contestant_named(match_runtime(match), text) : CONTESTANT_USER;
    if (starter != CONTESTANT_NOBODY) {
        start(match, starter);
    } else if (strchr(text, '(') || is_one_of(match_runtime(match), text, "hint resign quit")) {
        /* The user has skipped the question, and this is the first turn. */
        start(match, CONTESTANT_USER);
        if (!match_is_over(match)) answer_turn(match, text);
    } else {
        ask_question(match);
    }
}

/* False unless the word names a side. */
static bool take_side(Match *match, const char *word) {
    bool is_left = is_one_of(match_runtime(match), word, "left l blue");
    if (!is_left && !is_one_of(match_runtime(match), word, "right r red")) return false;
    match->side = is_left ? PLAYER_LEFT : PLAYER_RIGHT;
    match->phase = MATCH_CHOOSING_STARTER;
    return true;
}

/* Asks whatever is still to be chosen, or else starts. */
static void set_up(Match *match) {
    if (match->is_between_people) match->starter = CONTESTANT_USER;
    if (match->phase == MATCH_CHOOSING_SIDE || match->starter == CONTESTANT_NOBODY)
        ask_question(match);
    else
        start(match, match->starter);
}

static void answer_which_side(Match *match, const char *text) {
    if (is_one_of(match_runtime(match), text, "resign quit exit")) {
        match->phase = MATCH_ABANDONED;
        return;
    }
    take_side(match, text[0] ? text : "Left");
    set_up(match);
}

bool dialogue_is_between_people(Runtime *rt, const Value *choices, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (choices[i].kind == VALUE_TEXT && names_friend(rt, value_to_string(rt, choices[i]))) return true;
    return false;
}

void dialogue_begin(Match *match, const Value *choices, size_t count) {
    Runtime *rt = match_runtime(match);
    match->is_between_people = dialogue_is_between_people(rt, choices, count);
    for (size_t i = 0; i < count; i++) {
        const char *word = value_to_string(rt, expect_text(rt, "`play`", choices[i]));
        if (take_side(match, word) || names_friend(rt, word)) continue;
        match->starter = contestant_named(rt, word);
        if (match->starter == CONTESTANT_NOBODY)
            value_mismatch(rt, "`play`", "\"me\" or \"grundy\", to say who starts", choices[i]);
    }
    set_up(match);
}

void dialogue_answer(Match *match, const char *line) {
    assert(!match_is_over(match));
    char *text = text_decode(&match_runtime(match)->scratch, line, strlen(line));
    for (size_t size = strlen(text); size > 0 && strchr(" \t\n", text[size - 1]);) text[--size] = '\0';
    text += strspn(text, " \t");
    if (match->phase == MATCH_CHOOSING_SIDE)
        answer_which_side(match, text);
    else if (match->phase == MATCH_CHOOSING_STARTER)
        answer_who_starts(match, text);
    else
        answer_turn(match, text);
}
