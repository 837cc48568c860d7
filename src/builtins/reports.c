/* The commands for the classroom. */
#include "report/reports.h"
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "builtins/builtins.h"
#include "render/format.h"
#include "report/document.h"
#include "report/players.h"
#include "report/table_report.h"
#include "value/collection.h"
#include "value/print.h"
#include "vm/construct.h"
#include "vm/machine.h"
#include "vm/partizan.h"

enum { USUAL_TREE_SIZE = 60 };

/* The player may be left out. */
static Movers call_movers(const Call *call, uint32_t i) {
    return i < call->count ? movers_of(call_player(call, i)) : MOVERS_BOTH;
}

static Value explain(const Call *call) {
    Value position = call_any_position(call, 0);
    return report_explain(call->rt, position, call_movers(call, 1));
}

static Value moves(const Call *call) {
    Value position = call_any_position(call, 0);
    return report_moves(call->rt, position, call_movers(call, 1));
}

static Value call_subject(const Call *call) {
    bool is_ground = call->args[0].kind == VALUE_BOARD || call->args[0].kind == VALUE_GRAPH;
    return is_ground                             ? call->args[0]
           : call->args[0].kind == VALUE_INTEGER ? call_position(call, 0)
                                                 : call_any_position(call, 0);
}

static Value call_caption(const Call *call) { return call->count > 1 ? call_text(call, 1) : value_none(); }

static Value show(const Call *call) {
    Value subject = call_subject(call);
    return report_show(call->rt, subject, call_caption(call));
}

static Value figure(const Call *call) {
    Value subject = call_subject(call);
    return report_figure(call->rt, subject, call_caption(call));
}

static Value tree(const Call *call) {
    Value position = call_any_position(call, 0);
    bool names_player = call->count == 3 || (call->count == 2 && call->args[1].kind == VALUE_TEXT);
    Movers movers = names_player ? call_movers(call, 1) : MOVERS_BOTH;
    return report_tree(call->rt, position, movers,
                       call->count > 1U + names_player ? call_natural(call, call->count - 1) : USUAL_TREE_SIZE);
}

/* The list doubles in place of a vector, since a fold has only its total. */
static bool add_solved_row(Fold *fold, Value row) {
    Runtime *rt = fold->rt;
    /* Otherwise the built-in is about to refuse the call. */
    if (rt->machine->rule_depth == 0 && row.count <= MOST_TABLE_VARIABLES + 1) row = table_solve_row(rt, row);
    size_t count = fold->total.count;
    collection_check_size(rt, count + 1);
    Value *rows = (Value *)fold->total.items;
    if ((count & (count - 1)) == 0) {
        rows = ARENA_ARRAY(&rt->scratch, Value, count > 0 ? 2 * count : 1);
        if (count > 0) memcpy(rows, fold->total.items, count * sizeof *rows);
    }
    rows[count] = row;
    fold->total = value_of_items(VALUE_LIST, rows, count + 1);
    return true;
}

static Value finish_rows(Fold *fold) { return value_of_items(VALUE_LIST, fold->total.items, fold->total.count); }

const Builtin solved_rows_fold = {
    .named = {"table", 0}, .who = "`table`", .step = add_solved_row, .finish = finish_rows};

void note_finished_rows(const Call *call) {
    const Value *args = call->args;
    /* With one argument there is no comprehension, and the note of any report inside it stands. */
    if (call->count != 3) return;
    /* A game among positions stands for its start, which has not been solved. */
    Value rows = value_of_items(VALUE_LIST, args->items, 0);
    while (rows.count < args->count && rows.items[rows.count].items[args[1].count].kind != VALUE_GAME) rows.count++;
    unfinished_note(call->rt, (Unfinished){call->builtin->named.name, rows, args[1], .title = args[2]});
}

static void claim_rows(Runtime *rt, void *data) {
    const Call *call = data;
    Unfinished *unfinished = unfinished_of_problem(rt);
    if (call->count == 3 && (!unfinished || unfinished->game)) note_finished_rows(call);
    if (unfinished && !unfinished->command) unfinished->command = call->builtin->named.name;
}

static Value points_title(Runtime *rt, Value points) {
    Value count = phrase_count(points.count), first = *points.items;
    Value title = first.kind == VALUE_POSITION
                      ? PLURAL(rt, "points.positions", "{count} position of {game}", "{count} positions of {game}",
                               {"count", count}, {"game", value_game(first.parts->game)})
                      : PLURAL(rt, "points.pairs", "{count} point", "{count} points", {"count", count});
    return value_string(phrase_text(rt, title));
}

static Tables call_tables(const Call *call, bool plots) {
    Runtime *rt = call->rt;
    const Value *args = call->args;
    if (call->count == 1 && args->kind == VALUE_REPORT && report_has_tables(*args)) return tables_of_report(rt, *args);
    if (call->count == 1 && !(plots && are_points(*args))) return tables_for(rt, call->builtin->who, *args);
    Tables tables = {0};
    arena_push(&rt->scratch, &tables,
               call->count == 1 ? table_of_points(rt, *args, points_title(rt, *args))
                                : (plots ? table_to_plot : table_of_rows)(rt, args[0], args[1], args[2]));
    return tables;
}

Value call_keeping_rows(const Call *call, Value (*work)(const Call *call)) {
    Cleanup cleanup;
    cleanup_push(call->rt, &cleanup, claim_rows, (void *)call);
    Value report = work(call);
    cleanup_pop(call->rt, &cleanup);
    return report;
}

static Value make_table(const Call *call) { return report_table(call->rt, call_tables(call, false)); }
static Value make_plot(const Call *call) { return report_plot(call->rt, call_tables(call, true)); }
static Value table(const Call *call) { return call_keeping_rows(call, make_table); }
static Value plot(const Call *call) { return call_keeping_rows(call, make_plot); }

static Value why(const Call *call) {
    Value from = call_any_position(call, 0),
          to = (is_partizan(from) ? expect_game : expect_position)(call->rt, call->builtin->who, call->args[1]);
    return report_why(call->rt, from, to, call_movers(call, 2));
}

static Value referee(const Call *call) {
    uint32_t listed = call->count - (call->count > 1 && call->args[call->count - 1].kind == VALUE_TEXT);
    Value given = listed > 1 ? value_of_items(VALUE_LIST, call->args, listed) : call->args[0];
    if (value_kind(given) != VALUE_LIST || sequence_count(given) == 0)
        value_mismatch(call->rt, call->builtin->who, "the list of a game's positions, in order", given);
    Value *positions = sequence_copy_items(call->rt, given);
    size_t count = (size_t)sequence_count(given);
    for (size_t i = 0; i < count; i++)
        positions[i] = (is_partizan(*positions) || positions[i].kind == VALUE_FORM ? expect_game : expect_position)(
            call->rt, call->builtin->who, positions[i]);
    return report_referee(call->rt, positions, count, call_movers(call, listed));
}

static Value compare(const Call *call) {
    return report_compare(call->rt, call->args[0], call->args[1], call->count > 2 ? call_natural(call, 2) : -1);
}

static bool has_extension(const char *path, const char *extension) {
    const char *own = strrchr(path, '.');
    return own && strcasecmp(own, extension) == 0;
}

/* Whether a list is data to tabulate, rather than a hand-out. Only a table can be CSV. */
static bool is_plain_list(Value list, const char *path) {
    if (!is_list_or_set(list) || sequence_count(list) == 0) return false;
    if (list.kind == VALUE_RANGE) return true;
    bool integers = true;
    for (const Value *item = list.items; item < list.items + list.count; item++) {
        if (item->kind == VALUE_REPORT) return false;
        integers &= item->kind == VALUE_INTEGER;
    }
    return integers || has_extension(path, ".csv") || (list.items->kind != VALUE_POSITION && are_points(list));
}

static Value save_list(const Call *call, const char *path) {
    Runtime *rt = call->rt;
    Tables tables = call_tables(&(Call){rt, call->builtin, call->args, 1}, true);
    format_save(rt, (has_extension(path, ".svg") ? report_plot : report_table)(rt, tables), path);
    ReportField file = {"file", value_string(file_label(rt, path))};
    if (table_has_points(tables.items)) return SENTENCE(rt, "save.done", "Saved {file}.", file);
    return SENTENCE(rt, "save.list", "Saved {file}, with the items numbered from 0.", file);
}

static Value save_report(const Call *call, const char *path) {
    Runtime *rt = call->rt;
    Value report = call->args[0];
    if (report.kind == VALUE_POSITION || report.kind == VALUE_GAME || report.kind == VALUE_BOARD ||
        report.kind == VALUE_GRAPH)
        report = report_show(rt, call_subject(call), value_none());
    if (report.kind == VALUE_TEXT) report = value_of_items(VALUE_LIST, call->args, 1);
    if (report.kind == VALUE_LIST || report.kind == VALUE_TUPLE) report = report_handout(rt, report);
    if (report.kind != VALUE_REPORT)
        value_mismatch(rt, call->builtin->who,
                       "a report, such as table(...), figure(p) or explain(p), or a list of reports and texts", report);
    format_save(rt, report, path);
    return SENTENCE(rt, "save.done", "Saved {file}.", {"file", value_string(file_label(rt, path))});
}

static Value save(const Call *call) {
    Runtime *rt = call->rt;
    require_file_access(rt, call->builtin->who);
    const char *path = value_to_string(rt, call_text(call, 1));
    Document doc = document_new(rt);
    document_add(&doc, (is_plain_list(call->args[0], path) ? save_list : save_report)(call, path));
    return DOCUMENT_REPORT(&doc, "save", {"file", call->args[1]});
}

static void note_path(const Call *call) {
    Unfinished *unfinished = unfinished_of_problem(call->rt);
    if (unfinished && call->count == 2) unfinished->path = call->args[1];
}

static const BuiltinHooks tabulating = {&solved_rows_fold, .cut_short = note_finished_rows},
                          saving = {.cut_short = note_path};

static const Builtin builtins[] = {
    BUILTIN("explain", 1, 2, BUILTIN_QUERY, explain, "explain p, explain(p, Left)",
            "The solution with its working: options, mex, nim-sum and the winning move. It has .value, .outcome and "
            ".best. For a partizan game it shows how the options simplify, and has .best_left and "
            ".best_right.\nExample: explain nim(8, 11)"),
    BUILTIN("show", 1, 2, BUILTIN_QUERY, show, "show p, show(p, caption)",
            "Draws a position, a board or a graph. Saved as a picture, it has the value and the winning moves too. A "
            "caption replaces the picture's words, and \"\" leaves them out.\nExample: show two_pawns"),
    BUILTIN("figure", 1, 2, BUILTIN_QUERY, figure, "figure p, figure(p, caption)",
            "Draws a position alone, to `save` for an exam. It is not solved, and nothing in the file gives the answer "
            "away.\nExample: figure(nim(3, 5), \"Who wins?\")"),
    BUILTIN("moves", 1, 2, BUILTIN_QUERY, moves, "moves p, moves(p, Left)",
            "Lists each legal move in words, with its result, value and rule, and marks those that win.\nExample: "
            "moves kayles(4)"),
    BUILTIN_WITH_HOOKS(&tabulating, BUILTIN_OTHER, "table", 1, 1, BUILTIN_QUERY | BUILTIN_TABULATES, table,
                       "table EXPR for n in RANGE, table EXPR for a in RANGE, b in RANGE, table GAME",
                       "A table of positions' values, or of any expression. A third variable gives one slice for each "
                       "of its values. It has .rows, .values and .outcomes.\nExample: table kayles(n) for n in 0..83"),
    BUILTIN_WITH_HOOKS(&tabulating, BUILTIN_OTHER, "plot", 1, 1, BUILTIN_QUERY | BUILTIN_TABULATES, plot,
                       "plot EXPR for n in RANGE, plot EXPR for x in RANGE, y in RANGE, plot GAME",
                       "A scatter plot for one variable, or a heat map for two. A list of pairs, or of positions with "
                       "two numbers, is drawn as points.\nExample: plot wythoff(x, y) for x in 0..20, y in 0..20"),
    BUILTIN("tree", 1, 3, BUILTIN_QUERY, tree, "tree p, tree(p, most), tree(p, Left), tree(p, Left, most)",
            "The graph of the positions that play can reach, up to 60 of them, with values and winning "
            "moves.\nExample: tree kayles(3)"),
    BUILTIN_WITH_HOOKS(
        &saving, BUILTIN_OTHER, "save", 2, 2, BUILTIN_QUERY, save,
        "save(report, \"file.ext\"), save([report, text, ...], \"file.ext\")",
        "Writes a report, or a list of reports and texts, to a file: any as .md, .tex, .html, .json or .txt; a table "
        "or a list of moves as .csv; a table, a plot, a figure, a tree or a position as an .svg picture; a tree as "
        ".dot. A table's .txt is an OEIS b-file. A list of numbers or pairs is saved as a table."),
    BUILTIN("referee", 1, ANY_COUNT, BUILTIN_QUERY, referee, "referee([p0, p1, ...]), referee([p0, p1, ...], Left)",
            "Judges each move of a game as illegal, a blunder, or fine. Its .illegal and .blunders list move numbers "
            "from 1.\nExample: referee([nim(3, 4), nim(3, 2), nim(2, 1)])"),
    BUILTIN("why", 2, 3, BUILTIN_QUERY, why, "why(p, q), why(p, q, Left)",
            "The rule that allows the move from p to q, or the condition that stops it. It has .legal.\nExample: "
            "why(even_odd(13), even_odd(10))"),
    BUILTIN_WITH_ID(
        BUILTIN_COMPARE, "compare", 2, 3, BUILTIN_QUERY, compare, "compare(g, h), compare(g, h, bound)",
        "The smallest position in which two games differ, in moves or in value. It has .same, and .position in "
        "g.\nExample: compare(kayles, octal[0.77])"),
};

const BuiltinGroup report_builtins = {TRANSLATABLE("classroom"), builtins, COUNT_OF(builtins)};
