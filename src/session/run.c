/* Each statement runs under its own error handler, so that a failure costs only that statement. Each has the whole time
 * limit too, which a loop shares with the statements in it, unless they are being marked. */
#include "session/run.h"

#include <string.h>

#include "report/counterexample.h"
#include "report/document.h"
#include "report/words.h"
#include "session/commands.h"
#include "session/help.h"
#include "session/incomplete.h"
#include "session/load.h"
#include "session/marking.h"
#include "session/output.h"
#include "value/collection.h"
#include "value/print.h"
#include "vm/construct.h"
#include "vm/machine.h"
#include "vm/operators.h"

/* One turn of a loop. */
typedef struct LoopTurn {
    const struct LoopTurn *outer;
    const Pattern *pattern;
    Value item, *slots;
    /* Holds the values of the turn's `let`s. */
    Arena *arena;
} LoopTurn;

typedef struct Running {
    Unit *unit;
    RunCounts *counts;
    const Statement *statement;
    /* NULL outside a loop. */
    const LoopTurn *turn;
    /* The statement's code, and the values of a loop's present turn. */
    Arena arena, turn_arena;
    bool passed;
    /* A statement in this loop has failed, and has been reported. */
    bool broken;
    /* Why a check is false, or VALUE_NONE. */
    Value reasons;
    /* What incomplete_rescue has made of a statement that was cut short, or NULL. */
    char *finished_terms;
} Running;

static bool run_protected(Running running, size_t dependents);

static bool may_go_on(const Grundy *session, const Unit *unit) {
    return session->status != GRUNDY_INTERRUPTED && !session->quit && !unit->stopped;
}

/* "n = 3, (a, b) = (1, 2)" */
static const char *settings_of(Runtime *rt, const LoopTurn *turn) {
    const char *own = scratch_printf(rt, "%s = %s", span_excerpt(rt, turn->pattern->span), print_brief(rt, turn->item));
    return turn->outer ? scratch_printf(rt, "%s, %s", settings_of(rt, turn->outer), own) : own;
}

static void explain_failure(Runtime *rt, void *data) {
    Running *running = data;
    uint32_t slot_count = running->statement->slot_count;
    Bindings bindings = {&running->arena, NULL,
                         running->turn ? running->turn->slots : ARENA_ZEROS(&rt->scratch, Value, slot_count),
                         slot_count};
    running->reasons = document_of_counterexample(&bindings, running->statement->expr);
    if (!running->turn) return;
    Document doc = document_new(rt);
    document_add(&doc, running->reasons);
    SAY(&doc, "loop.turn", "In the loop, {variables}.", {"variables", value_string(settings_of(rt, running->turn))});
    running->reasons = document_finish(&doc);
}

static void finish_check(Runtime *rt, Running *running, Value result) {
    if (result.kind != VALUE_TRUTH) operate_refuse_condition(rt, result);
    /* The check has failed whether or not there is time left to say why. */
    if (!result.integer && !runtime_try(rt, explain_failure, running) && rt->problem.kind == PROBLEM_INTERRUPT)
        raise_again(rt);
    output_check_result(rt->session, running->statement, result.integer, running->reasons);
    running->passed = result.integer;
}

static void finish_query(Runtime *rt, Value result) {
    Grundy *session = rt->session;
    bool gives_verdicts = session->flags & GRUNDY_VERDICTS;
    if (gives_verdicts && result.kind == VALUE_GAME)
        result = game_has_start(result.game) ? expect_position(rt, TRANSLATABLE("solving"), result)
                                             : help_about(rt, result.game->layout->named.name);
    const char *shortened = gives_verdicts && result.kind != VALUE_REPORT ? print_with_short_forms(rt, result) : NULL;
    output_result(session, shortened ? value_string(shortened) : result);
    if (shortened)
        output_document(
            session, GRUNDY_EVENT_NOTE,
            SENTENCE(rt, "result.shortened", "A very long form was cut short. str(...) gives the whole of it."));
    if (gives_verdicts && result.kind == VALUE_POSITION)
        output_document(session, GRUNDY_EVENT_RESULT, document_of_position(rt, result));
}

static void finish_let(Runtime *rt, const Running *running, Value result) {
    const Statement *statement = running->statement;
    if (result.kind == VALUE_NONE) value_mismatch(rt, "`let`", "a value", result);
    if (running->turn) {
        running->turn->slots[statement->pattern->slot] = value_copy(running->turn->arena, result);
        return;
    }
    statement->definition->value = value_copy(&running->unit->arena, result);
    load_bind(rt->session, statement->definition);
}

static void bind_pattern(Runtime *rt, const Pattern *pattern, Value value, Value *slots) {
    if (pattern->name) {
        slots[pattern->slot] = value;
        return;
    }
    operate_match(rt, value, pattern);
    for (uint32_t i = 0; i < pattern->count; i++) bind_pattern(rt, &pattern->items[i], sequence_item(value, i), slots);
}

static void run_turn(Runtime *rt, Running *running, const LoopTurn *turn) {
    const Statement *loop = running->statement;
    for (size_t i = 0; i < loop->body.count && may_go_on(rt->session, running->unit); i++) {
        const Statement *statement = &loop->body.items[i];
        Running inner = {.unit = running->unit, .counts = running->counts, .statement = statement, .turn = turn};
        if (run_protected(inner, statement->kind == STATEMENT_LET ? loop->body.count - i - 1 : 0)) continue;
        running->broken = !running->unit->is_exercise;
        if (running->broken || statement->kind == STATEMENT_LET) return;
    }
}

static void run_loop(Runtime *rt, Running *running, Value collection) {
    const Statement *loop = running->statement;
    Value items = value_copy(&running->arena, expect_sequence(rt, "`for`", collection));
    LoopTurn turn = {.outer = running->turn, .pattern = loop->pattern, .arena = &running->turn_arena};
    turn.slots = running->turn ? running->turn->slots : ARENA_ZEROS(&running->arena, Value, loop->slot_count);
    const Code *filter = loop->filter ? code_for_expr(&running->arena, NULL, loop->filter, loop->slot_count) : NULL;
    size_t mark = arena_mark(&rt->scratch);
    for (int64_t i = 0; i < sequence_count(items) && !running->broken && may_go_on(rt->session, running->unit); i++) {
        budget_spend(rt, 1);
        turn.item = sequence_item(items, i);
        bind_pattern(rt, loop->pattern, turn.item, turn.slots);
        Value wanted = filter ? machine_run(rt, filter, turn.slots, loop->slot_count) : value_truth(true);
        if (wanted.kind != VALUE_TRUTH) operate_refuse_condition(rt, wanted);
        if (wanted.integer) run_turn(rt, running, &turn);
        arena_release(turn.arena, 0);
        arena_release(&rt->scratch, mark);
    }
}

static void run_statement(Runtime *rt, void *data) {
    Running *running = data;
    const Statement *statement = running->statement;
    const Value *slots = running->turn ? running->turn->slots : NULL;
    if (statement->mistake) {
        rt->problem = *statement->mistake;
        raise_again(rt);
    }
    budget_poll(rt);
    if (running->unit->is_exercise && statement->kind == STATEMENT_CHECK) {
        marking_check(rt->session, &running->arena, statement, slots);
        return;
    }
    rt->session->shown = statement->kind == STATEMENT_QUERY ? statement->expr->span : (Span){0};
    Value result = machine_run(rt, code_for_expr(&running->arena, NULL, statement->expr, statement->slot_count), slots,
                               slots ? statement->slot_count : 0);
    switch (statement->kind) {
    case STATEMENT_CHECK: finish_check(rt, running, result); break;
    case STATEMENT_QUERY: finish_query(rt, result); break;
    case STATEMENT_LET: finish_let(rt, running, result); break;
    case STATEMENT_LOOP: run_loop(rt, running, result); break;
    }
}

typedef struct TurnProblem {
    const LoopTurn *turn;
    Problem *problem;
} TurnProblem;

static void name_turn(Runtime *rt, void *data) {
    const TurnProblem *met = data;
    Problem longer = problem_new(rt, met->problem->kind, met->problem->span, "%s\nIn the loop, %s.",
                                 met->problem->message, settings_of(rt, met->turn));
    memcpy(met->problem->message, longer.message, sizeof longer.message);
}

static void report_failure(Grundy *session, const Running *running, size_t dependents) {
    Runtime *rt = &session->rt;
    const Statement *statement = running->statement;
    Problem problem = rt->problem;
    recover_from(session, &problem);
    if (running->unit->is_exercise && problem.kind != PROBLEM_INTERRUPT) {
        marking_fail(session, statement, 1 + dependents, &problem);
        return;
    }
    if (running->turn && problem.kind != PROBLEM_INTERRUPT)
        runtime_try(rt, name_turn, &(TurnProblem){running->turn, &problem});
    /* Writing a message restarts the clock, which would let a loop of faulty checks run for ever. */
    double started = rt->started;
    if (statement->kind == STATEMENT_CHECK)
        output_check_problem(session, statement, &problem);
    else
        output_problem_with_terms(session, &problem, statement->span, running->finished_terms);
    rt->started = started;
}

/* Returns whether the statements after it should run. `dependents` is how many of them could not, if it failed. */
static bool run_protected(Running running, size_t dependents) {
    Runtime *rt = running.unit->arena.rt;
    running.arena = running.turn_arena = (Arena){.rt = rt};
    running.reasons = value_none();
    size_t mark = arena_mark(&rt->scratch);
    if (running.unit->is_exercise)
        marking_begin_statement(rt->session);
    else if (!running.turn)
        budget_start(rt);
    bool ran = runtime_try(rt, run_statement, &running), is_check = running.statement->kind == STATEMENT_CHECK;
    bool ends_loop = !ran && running.turn && rt->problem.out_of_time;
    if (!ran && !is_check) running.finished_terms = incomplete_rescue(rt->session);
    arena_free(&running.arena);
    arena_free(&running.turn_arena);
    arena_release(&rt->scratch, mark);
    if (!ran) report_failure(rt->session, &running, dependents);
    heap_free(rt, running.finished_terms);
    arena_release(&rt->scratch, mark);
    /* A check that has used up its time leaves none for the loop around it. */
    if (running.unit->is_exercise) budget_start(rt);
    running.counts->passed += running.passed;
    running.counts->failed += is_check && !running.passed;
    running.counts->queries += running.statement->kind == STATEMENT_QUERY;
    return (ran && !running.broken) || (is_check && !ends_loop);
}

static bool affects_definitions(const Statement *statement) {
    if (statement->kind != STATEMENT_QUERY || statement->mistake) return statement->kind == STATEMENT_LET;
    return statement->expr->kind == EXPR_BUILTIN && builtin_directs_loading(statement->expr->builtin);
}

RunCounts run_statements(Grundy *session, Unit *unit, bool past_errors) {
    RunCounts counts = {.finished = true};
    const Program *program = &unit->program;
    if (unit->is_exercise && session->marking->only_lists) {
        marking_list(session, program->statements.items, program->statements.count);
        return counts;
    }
    for (size_t i = 0; counts.finished && i < program->statements.count; i++) {
        Running running = {.unit = unit, .counts = &counts, .statement = &program->statements.items[i]};
        if (session->only_defines && !affects_definitions(running.statement)) continue;
        counts.finished = !session->quit && (run_protected(running, 0) || past_errors) && may_go_on(session, unit);
    }
    return counts;
}
