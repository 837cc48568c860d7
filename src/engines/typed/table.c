#include "engines/typed/table.h"

#include "base/language.h"
#include "vm/moves.h"
#include "vm/typed/rules.h"

enum { ROOM_TO_COMPILE = 256 << 10 };

/* A type on its way to being a table's. */
typedef struct Retyping {
    Arena arena, workspace;
    const PositionType *before;
    PositionType type;
    WordCode moves, runs;
    /* The part to admit; or the key whose options are to be. */
    Part part;
    const uint64_t *key;
    /* False if no type holds them, or if the type did already; and then the rule that made the position, if any. */
    bool has_grown;
    Span rule;
    /* The boxed machine has finished its part. */
    bool has_type;
} Retyping;

static SinkReply admit_move(Runtime *rt, const Move *move, void *data) {
    Retyping *retyping = data;
    uint64_t key[MOST_KEY_WORDS];
    for (uint32_t i = 0; i < move->count; i++) {
        if (position_key(rt, retyping->before, move->parts[i], key)) continue;
        retyping->has_grown = position_type_admit(&retyping->arena, &retyping->type, move->parts[i], true);
        retyping->rule = move->rule->span;
        if (!retyping->has_grown) return SINK_STOP;
    }
    /* The word code may have stopped at a mistake in an end condition. */
    parts_status(rt, move->parts, move->count);
    return SINK_NEXT;
}

static void find_type(Runtime *rt, Retyping *retyping) {
    Arena *arena = &retyping->arena;
    if (!retyping->before) {
        retyping->has_grown = position_type_of(arena, retyping->part, &retyping->type);
        return;
    }
    retyping->type = position_type_copy(arena, retyping->before);
    if (!retyping->key) {
        retyping->has_grown = position_type_admit(arena, &retyping->type, retyping->part, false);
        return;
    }
    Part part = position_of_key(rt, retyping->before, retyping->key);
    if (part_status(rt, part) == STATUS_OPEN) moves_generate(rt, part, admit_move, retyping);
}

static void compile_moves(Runtime *rt, void *data) {
    Retyping *retyping = data;
    find_type(rt, retyping);
    retyping->has_type = true;
    retyping->has_grown =
        retyping->has_grown && position_type_lay_out(&retyping->arena, &retyping->type, retyping->before);
    if (retyping->has_grown)
        retyping->moves = word_code_for_moves(&retyping->arena, &retyping->workspace, &retyping->type);
}

static void compile_runs(Runtime *rt, void *data) {
    (void)rt;
    Retyping *retyping = data;
    retyping->runs = word_code_for_runs(&retyping->arena, &retyping->workspace, &retyping->type);
}

static void close_programs(TypedTable *table) {
    program_close(&table->moves);
    program_close(&table->runs);
}

/* The memos that have not yet been given new keys must not outlive an error. */
static void forget_table(Runtime *rt, void *table) { typed_table_forget(rt, table); }

static void adopt(Runtime *rt, TypedTable *table, Retyping *retyping) {
    PositionType before = table->type;
    Arena old = table->arena;
    close_programs(table);
    table->arena = retyping->arena;
    retyping->arena = old;
    table->type = retyping->type;
    table->moves = (WordProgram){.code = retyping->moves};
    table->runs = (WordProgram){.code = retyping->runs};
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, forget_table, table);
    for (TypedFindings *findings = table->findings; findings < table->findings + COUNT_OF(table->findings);
         findings++) {
        sliding_free(rt, &findings->sliding);
        findings->cannot_slide = false;
        memo_rekey(rt, &findings->values, &before, &table->type);
        memo_rekey(rt, &findings->outcomes, &before, &table->type);
    }
    cleanup_pop(rt, &cleanup);
}

static Obstacle retype(Runtime *rt, TypedTable *table, Retyping retyping) {
    retyping.arena.rt = retyping.workspace.rt = rt;
    if (!memory_allows(rt, ROOM_TO_COMPILE)) typed_table_forget(rt, table);
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, arena_cleanup, &retyping.arena);
    Obstacle obstacle = obstacle_to(rt, &retyping.workspace, compile_moves, &retyping);
    table->has_met_mistake = obstacle.why && !retyping.has_type && rt->problem.kind == PROBLEM_ERROR;
    if (!obstacle.why && !retyping.has_grown)
        obstacle = (Obstacle){translate(rt, "a position does not fit in a few words"), retyping.rule};
    if (!obstacle.why && retyping.moves.form == OPTIONS_SINGLE && retyping.type.word_count == 1 &&
        retyping.type.last_key[0] <= LAST_SLIDING_KEY)
        obstacle_to(rt, &retyping.workspace, compile_runs, &retyping);
    if (!obstacle.why) adopt(rt, table, &retyping);
    cleanup_pop(rt, &cleanup);
    arena_free(&retyping.arena);
    return obstacle;
}

Obstacle typed_table_open(Runtime *rt, TypedTable *table, Part part) {
    table->arena.rt = rt;
    return retype(rt, table, (Retyping){.part = part});
}

Obstacle typed_table_admit(Runtime *rt, TypedTable *table, Part part) {
    return retype(rt, table, (Retyping){.before = &table->type, .part = part});
}

Obstacle typed_table_admit_options(Runtime *rt, TypedTable *table, const uint64_t *key) {
    return retype(rt, table, (Retyping){.before = &table->type, .key = key});
}

void typed_table_forget(Runtime *rt, TypedTable *table) {
    for (TypedFindings *findings = table->findings; findings < table->findings + COUNT_OF(table->findings);
         findings++) {
        memo_free(rt, &findings->values);
        memo_free(rt, &findings->outcomes);
        sliding_free(rt, &findings->sliding);
    }
}

void typed_table_close(Runtime *rt, TypedTable *table) {
    typed_table_forget(rt, table);
    close_programs(table);
    arena_free(&table->arena);
}
