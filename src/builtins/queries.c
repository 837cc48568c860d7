/* The built-ins that ask about a position or a game. */
#include "builtins/builtins.h"
#include "builtins/losing_sums.h"
#include "report/analyse.h"
#include "report/reports.h"
#include "report/sequence.h"
#include "solve/p_positions.h"
#include "solve/partizan.h"
#include "solve/periodic.h"
#include "solve/solver.h"
#include "value/collection.h"
#include "value/print.h"
#include "vm/construct.h"
#include "vm/game.h"
#include "vm/machine.h"
#include "vm/partizan.h"

/* A rule may wrap a position only if its ending survives the wrapping. */
static Value wrappable_position(const Call *call) {
    Value position = call_any_position(call, 0);
    if (call->rt->machine->rule_depth == 0) return position;
    bool sudden = false;
    for (uint32_t i = 0; i < position.count; i++) sudden |= game_is_sudden(game_def(position.parts[i].game));
    if (sudden || position.misere)
        raise_error(
            call->rt, "a rule cannot call %s on %s, whose ending would be lost\n%s", call->builtin->who,
            print_brief(call->rt, position),
            sudden ? translate(call->rt,
                               "A wrapped game may use `end when`, but not `win when`, `lose when` or `draw when`.")
                   : translate(call->rt, "Wrap the normal position, and put misere(...) around the whole."));
    return position;
}

static Value results_of(Runtime *rt, Value position, Options options) {
    size_t begin = collect_begin(rt);
    for (size_t i = 0; i < options.count; i++)
        collect_push(rt, position_or_form(option_result(rt, position, &options.items[i])));
    return collect_end(rt, begin, VALUE_LIST);
}

/* In an impartial position the player makes no difference, and may be left out. */
static Player call_mover(const Call *call, Value position) {
    if (call->count > 1) return call_player(call, 1);
    if (is_partizan(position))
        raise_error(call->rt, "%s needs to know whose turn it is in %s\nName the player, as in %s(p, Left).",
                    call->builtin->who, print_brief(call->rt, position), call->builtin->named.name);
    return PLAYER_LEFT;
}

static Value options(const Call *call) {
    Value position = wrappable_position(call);
    Player mover = call_mover(call, position);
    if (is_partizan(position)) return results_of(call->rt, position, player_options(call->rt, position, mover, false));
    return results_of(call->rt, position, position_options(call->rt, position, false));
}

static Value winning(const Call *call) {
    Value position = call_any_position(call, 0);
    Player mover = call_mover(call, position);
    if (is_partizan(position))
        return results_of(call->rt, position, solver_winning_options_for(call->rt, position, mover, false));
    return results_of(call->rt, position, solver_winning_options(call->rt, position));
}

static Value p_positions(const Call *call) { return p_positions_up_to(call->rt, call_position(call, 0)); }

static Value parts(const Call *call) {
    Value position = wrappable_position(call), *items = collection_new_items(call->rt, position.count);
    for (uint32_t i = 0; i < position.count; i++)
        items[i] = position_or_form(position_of(&position.parts[i], 1, position.misere));
    return value_of_items(VALUE_LIST, items, position.count);
}

static Value outcome(const Call *call) {
    Value position = call_any_position(call, 0);
    const char *letter = solver_outcome_class(call->rt, position);
    if (!letter)
        raise_error(call->rt,
                    "%s has no one outcome: it is a draw if one player starts, but not if the other does\nAsk "
                    "winner(p, Left) and winner(p, Right) instead.",
                    print_brief(call->rt, position));
    return (Value){.kind = VALUE_TEXT, .ascii = true, .count = 1, .text = letter};
}

static _Noreturn void refuse_valueless(const Call *call, Value position, bool misere) {
    raise_error(
        call->rt, "%s has no %s, because %s\nAsk who wins with outcome(...) instead.", print_brief(call->rt, position),
        call->builtin->named.name,
        misere ? translate(call->rt, "misère play has no theory for cycles, `win when`, `lose when` or `draw when`")
               : translate(call->rt, "no theory gives one to a game with `draw when`"));
}

static Value value(const Call *call) {
    Value position = call_position(call, 0), result = solver_value(call->rt, position);
    if (result.kind == VALUE_NONE) refuse_valueless(call, position, position.misere);
    return result;
}

static Value genus(const Call *call) {
    Value position = call_position(call, 0);
    const char *text = solver_genus(call->rt, position);
    if (!text) refuse_valueless(call, position, true);
    return value_string(text);
}

static Value remoteness(const Call *call) {
    Value position = call_position(call, 0);
    if (solver_outcome(call->rt, position) == OUTCOME_DRAW)
        raise_error(call->rt, "%s is a draw, so it has no remoteness\nTest first whether outcome(...) is \"D\".",
                    print_brief(call->rt, position));
    return value_integer(solver_remoteness(call->rt, position));
}

/* A position of one part stands for its game. */
static const Game *call_game(const Call *call) {
    Value given = call->args[0];
    if (given.kind == VALUE_GAME) {
        game_require_ready(call->rt, given.game);
        return given.game;
    }
    if (given.kind == VALUE_POSITION && given.count == 1 && !given.parts->game->layout->is_form)
        return given.parts->game;
    if (given.kind == VALUE_FAMILY)
        raise_error(call->rt, "`%s` is a family of games, and needs its parameters first\nWrite it like %s.",
                    given.named->name, family_form(call->rt, ((const Definition *)given.named)->game));
    if (given.kind == VALUE_POSITION && given.count > 1)
        raise_error(call->rt, "%s takes one game, but got the sum %s\nAsk about one of its parts at a time.",
                    call->builtin->who, print_brief(call->rt, given));
    value_mismatch(call->rt, call->builtin->who, "a game, such as kayles or subtraction[1, 3]", given);
}

/* `misere(g)` as the first argument of `period`, `guess` or `quotient`. A game keeps its convention beside it. */
static Value game_with_convention(const Call *call) {
    bool is_misere = call->builtin->id == BUILTIN_MISERE;
    if (call->args->kind == VALUE_GAME || call->args->kind == VALUE_FAMILY)
        return RECORD(call->rt, "convention", {"game", value_game(call_game(call))},
                      {"misere", value_truth(is_misere)});
    Value position = call_position(call, 0);
    return position_of(position.parts, position.count, is_misere);
}

static const Builtin normal_game = BUILTIN_WITH_ID(BUILTIN_NORMAL, "normal", 1, 1, 0, game_with_convention, NULL, NULL),
                     misere_game = BUILTIN_WITH_ID(BUILTIN_MISERE, "misere", 1, 1, 0, game_with_convention, NULL, NULL);
static const BuiltinHooks studying = {&solved_rows_fold, note_finished_rows, .normal_game = &normal_game,
                                      .misere_game = &misere_game},
                          of_games = {.normal_game = &normal_game, .misere_game = &misere_game};

/* The game is NULL unless the first argument is one. */
static PileGame call_pile_game(const Call *call) {
    Value given = call->args[0];
    const Game *game = given.kind == VALUE_GAME || given.kind == VALUE_FAMILY ? call_game(call) : NULL;
    PileGame piles = {game, game && game->layout->misere};
    if (given.kind == VALUE_REPORT && value_is_string(report_kind(given), "convention"))
        piles = (PileGame){report_field(given, "game").game, report_field(given, "misere").integer};
    if (is_partizan(given) || (piles.game && piles.game->partizan))
        refuse_partizan(call->rt, call->builtin->who, piles.game ? value_game(piles.game) : given);
    return piles;
}

static int64_t call_last_pile(const Call *call) { return call->count == 2 ? call_natural(call, 1) : NO_PILE_LIMIT; }

static void refuse_last_pile(const Call *call) {
    if (call->count == 2)
        raise_error(call->rt, "%s takes a last pile only after a game of one pile\nLeave out the second argument.",
                    call->builtin->who);
}

static NamedSequence call_terms(const Call *call) {
    const Value *args = call->args;
    if (call->count == 3) return sequence_of_rows(call->rt, args[0], args[1], args[2]);
    if (value_kind(*args) != VALUE_LIST)
        value_mismatch(call->rt, call->builtin->who, "a game, such as kayles or subtraction[1, 3], or a list", *args);
    refuse_last_pile(call);
    return sequence_of_list(call->rt, *args);
}

static Value find_period(const Call *call) {
    if (call->args[0].kind == VALUE_POSITION)
        raise_error(call->rt, "`period` needs a game, but got %s\nLeave out the pile, as in period(kayles).",
                    print_with_kind(call->rt, call->args[0]));
    PileGame piles = call_pile_game(call);
    if (piles.game) return report_period(call->rt, piles, call_last_pile(call));
    NamedSequence sequence = call_terms(call);
    return report_period_of_sequence(call->rt, &sequence);
}

static Value find_law(const Call *call) {
    Runtime *rt = call->rt;
    PileGame piles = call_pile_game(call);
    if (piles.game && game_is_one_pile(piles.game)) return report_guess_of_piles(rt, piles, call_last_pile(call));
    if (piles.game || call->args[0].kind == VALUE_POSITION) {
        refuse_last_pile(call);
        return report_guess_of_box(rt, piles.game ? guess_corner(rt, piles.game, piles.misere) : call->args[0]);
    }
    NamedSequence sequence = call_terms(call);
    return report_guess_of_sequence(rt, &sequence);
}

static Value period(const Call *call) { return call_keeping_rows(call, find_period); }
static Value guess(const Call *call) { return call_keeping_rows(call, find_law); }

static Value quotient(const Call *call) {
    Runtime *rt = call->rt;
    Value given = call->args[0];
    const Game *game = call_pile_game(call).game;
    if (game && game_is_one_pile(game)) return report_quotient_of_piles(rt, game, call_last_pile(call));
    if (!game && (given.kind != VALUE_POSITION || given.count == 0))
        value_mismatch(rt, call->builtin->who, "a game of one pile, or a position with a part", given);
    refuse_last_pile(call);
    return report_quotient_of_position(rt, game ? expect_position(rt, call->builtin->who, value_game(game)) : given);
}

static Value analyse(const Call *call) {
    const Game *game = call_game(call);
    Value given = call->args[0];
    if (given.kind == VALUE_POSITION) return report_analyse(call->rt, *given.parts, given.misere);
    return report_analyse(call->rt, (Part){game, NULL}, game->layout->misere);
}

static Value disassemble(const Call *call) {
    Runtime *rt = call->rt;
    Buffer text = buffer_in_scratch(rt);
    code_disassemble(&text, call->args->kind == VALUE_FUNCTION
                                ? machine_code_of(rt, (const Definition *)call->args->named)
                                : code_for_moves(&rt->scratch, call_game(call), false));
    return value_string(buffer_text(&text));
}

static Value with_convention(const Call *call, bool is_misere) {
    Value position = call_any_position(call, 0);
    return position_or_form(position_of(position.parts, position.count, is_misere));
}

static Value misere(const Call *call) { return with_convention(call, true); }
static Value normal(const Call *call) { return with_convention(call, false); }

static Value sudden(const Call *call) {
    (void)call;
    return (Value){.kind = VALUE_SUDDEN};
}

static Value inf(const Call *call) {
    Value items = call_sequence(call, 0);
    Value set = set_of_items(call->rt, sequence_copy_items(call->rt, items), (size_t)sequence_count(items));
    for (uint32_t i = 0; i < set.count; i++) expect_natural(call->rt, call->builtin->who, set.items[i]);
    return value_of_items(VALUE_LOOPY, set.items, set.count);
}

static const Builtin builtins[] = {
    BUILTIN_WITH_ID(
        BUILTIN_VALUE, "value", 1, 1, BUILTIN_QUERY, value, "value(p)",
        "The Grundy value, or nimber: the mex of the options' values. It is 0 exactly when the player to move "
        "loses.\nExample: value(nim(8, 11))"),
    BUILTIN_WITH_ID(BUILTIN_OUTCOME, "outcome", 1, 1, BUILTIN_QUERY, outcome, "outcome(p)",
                    "Who wins: \"N\" the next player, who is to move; \"P\" the previous player; \"D\" nobody, a "
                    "draw. A partizan game may also be \"L\" or \"R\": Left or Right wins, whoever starts.\nExample: "
                    "outcome(kayles(5) + nim(4))"),
    BUILTIN("winning", 1, 2, BUILTIN_QUERY, winning, "winning(p), winning(p, Left)",
            "The winning moves: the list of options whose outcome is \"P\". In a partizan game, name the "
            "player.\nExample: winning(nim(8, 11))"),
    BUILTIN("p_positions", 1, 1, BUILTIN_QUERY, p_positions, "p_positions(p)",
            "The ascending list of the P-positions whose piles and token coordinates are each at most those of p. "
            "Their other fields are as in p.\nExample: p_positions(wythoff(5, 5))"),
    BUILTIN("options", 1, 2, 0, options, "options(p), options(p, Left)",
            "The list of positions one move away. In a partizan game, name the player.\nExample: options(kayles(4))"),
    BUILTIN("parts", 1, 1, 0, parts, "parts(p)", "The list of the one-part positions that a sum is made of."),
    BUILTIN("remoteness", 1, 1, BUILTIN_QUERY, remoteness, "remoteness(p)",
            "How many moves are left when the winner hurries and the loser delays."),
    BUILTIN(
        "losing_sums", 2, 4, BUILTIN_QUERY, losing_sums,
        "losing_sums(S, k), losing_sums(S, k, \"unordered\"), losing_sums(S, k, modulus)",
        "How many sums of k positions from S are P-positions. S may hold their values instead. A position may be used "
        "again, and the order counts unless you say otherwise.\nExample: losing_sums([kayles(n) for n in 1..100], 3)"),
    BUILTIN("genus", 1, 1, BUILTIN_QUERY, genus, "genus(p)",
            "The normal value, then the misère values beside 0, 1, 2 ... Nim piles of two, until the last two "
            "repeat.\nExample: genus(kayles(5))"),
    BUILTIN_WITH_HOOKS(
        &studying, BUILTIN_OTHER, "period", 1, 2, BUILTIN_QUERY | BUILTIN_TABULATES, period,
        "period(g), period(g, limit), period(misere(g)), period(list), period(EXPR for n in RANGE)",
        "Looks for a period in the values of a one-pile game, up to a pile of `limit`, and tries to prove it. That "
        "of a list or a comprehension is only observed. The "
        "report has .found, .proved, .theorem and .examined; and if one is found, .start, .length, .saltus and "
        ".formula.\nExample: period(kayles)"),
    BUILTIN_WITH_HOOKS(
        &studying, BUILTIN_OTHER, "guess", 1, 2, BUILTIN_QUERY | BUILTIN_TABULATES, guess,
        "guess(g), guess(g, limit), guess(p), guess(list), guess(EXPR for n in RANGE)",
        "Looks for a law in a game's values, in a sequence, or in the positions up to p: a period, a linear "
        "recurrence, a recurrence on digits, a Beatty sequence or a nim-sum. It is fitted to some of the data and "
        "tested on the rest, and is only ever a conjecture. The report has .found and .proved; and if one is found, "
        ".law, .fitted, .tested and .formula, which is a `def` to paste back.\nExample: guess(at_most_half)"),
    BUILTIN_WITH_HOOKS(
        &of_games, BUILTIN_OTHER, "quotient", 1, 2, BUILTIN_QUERY, quotient,
        "quotient(g), quotient(g, largest), quotient(p)",
        "The misère quotient of a one-pile game, of its piles up to `largest`, or of all that a position can "
        "become. A sum is lost when the product of its parts' classes is in the P-portion. The report has .order, "
        ".p_size, .generators, .relations, .p_portion, .pretending and .solved; and for a solved game, the .start "
        "and .length of its period.\nExample: quotient(octal[0.123])"),
    BUILTIN("analyse", 1, 1, BUILTIN_QUERY, analyse, "analyse GAME, analyse POSITION",
            "What has been proved about a game's rules, which engine computes its values, and which line keeps it from "
            "a faster one. The report has .shapes, .engines and .symmetries. For a board or graph game, give a "
            "position to analyse that size of board, or that graph.\nExample: analyse kayles"),
    BUILTIN("analyze", 1, 1, BUILTIN_QUERY, analyse, "analyze GAME", "The same as analyse."),
    BUILTIN("disassemble", 1, 1, BUILTIN_QUERY, disassemble, "disassemble GAME, disassemble FUNCTION",
            "The bytecode of a game's moves, or of a function. Its form may change from one release to the "
            "next.\nExample: disassemble kayles"),
    BUILTIN_WITH_ID(
        BUILTIN_MISERE, "misere", 1, 1, 0, misere, "misere(p)",
        "The position under misère play, where a player who cannot move wins. Alone on a line of a game, it makes "
        "that the game's convention.\nExample: outcome(misere(nim(1, 1, 1)))"),
    BUILTIN_WITH_ID(BUILTIN_MISERE, "misère", 1, 1, 0, misere, "misère(p)", "The same as misere(p)."),
    BUILTIN_WITH_ID(BUILTIN_NORMAL, "normal", 1, 1, 0, normal, "normal(p)",
                    "The position under normal play, where a player who cannot move loses."),
    BUILTIN("sudden", 0, 0, BUILTIN_CONSTANT, sudden, "sudden",
            "The value of a position that the player to move wins at once, whatever is added to it."),
    BUILTIN("inf", 1, 1, 0, inf, "inf({0, 1})",
            "Smith's value for a loopy position that equals no Nim pile. The set holds its options' finite values; "
            "with 0 in it the player to move wins, and otherwise it is a draw."),
};

const BuiltinGroup query_builtins = {TRANSLATABLE("questions"), builtins, COUNT_OF(builtins)};
