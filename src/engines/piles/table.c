/* A table grows in stages, each an eighth of what it has. Each stage is computed by blocks.h or by sequential.h,
 * whichever suits it, and a proof of a period is looked for after it. */
#include "engines/piles/table.h"

#include "engines/piles/blocks.h"
#include "engines/piles/cached.h"
#include "engines/piles/misere.h"
#include "engines/piles/sequential.h"

enum { FIRST_CHECKPOINT = 32, LEAST_BOUND = 2 * RANKS_PER_PASS };

PileTable table_new(Runtime *rt, const Game *game, const TakeBreak *shape, const Kernels *kernels) {
    return (PileTable){.rt = rt,
                       .game = game,
                       .shape = shape,
                       .stretch = shape,
                       .kernels = kernels,
                       .bound = LEAST_BOUND,
                       .checkpoint = FIRST_CHECKPOINT};
}

static void leave_stretch(PileTable *table) {
    Runtime *rt = table->rt;
    for (size_t i = 0; table->amounts && i < table->stretch->open_count; i++)
        vector_free(rt, &table->amounts[i].ranges);
    heap_free(rt, table->amounts);
    heap_free(rt, table->splits.bits);
    vector_free(rt, &table->rare.piles);
    table->amounts = NULL;
    table->splits = (SplitSets){0};
    table->rare = (RarePiles){0};
}

void table_free(PileTable *table) {
    cached_piles_free(table);
    leave_stretch(table);
    heap_free(table->rt, table->narrow);
    heap_free(table->rt, table->wide);
}

static void reserve(PileTable *table, int64_t count) {
    if (count <= table->capacity) return;
    if (table->wide)
        table->wide = heap_resize(table->rt, table->wide, (uint64_t)count * sizeof *table->wide);
    else
        table->narrow = heap_resize(table->rt, table->narrow, (uint64_t)count * sizeof *table->narrow);
    table->capacity = count;
}

static void widen(PileTable *table) {
    table->wide = heap_resize(table->rt, NULL, (uint64_t)table->capacity * sizeof *table->wide);
    for (int64_t pile = 0; pile < table->count; pile++) table->wide[pile] = table->narrow[pile];
    heap_free(table->rt, table->narrow);
    table->narrow = NULL;
}

void table_append(PileTable *table, uint32_t value) {
    assert(table->count < table->capacity);
    if (value > UINT16_MAX && table->narrow) widen(table);
    while (value >= table->bound) table->bound *= 2;
    if (table->narrow)
        table->narrow[table->count++] = (uint16_t)value;
    else
        table->wide[table->count++] = value;
}

int64_t table_smaller_pile(const PileTable *table, const Move *move, uint32_t index) {
    Part part = move->parts[index];
    bool adds = move->count == 1 || !table->misere || table_holds_pairs(table);
    if (!adds || part.game != table->game || takebreak_pile(table->shape, part) >= table->count)
        raise_error_at(table->rt, move->rule->span,
                       "from a small pile, this leads to something other than smaller ones");
    return takebreak_pile(table->shape, part);
}

static void test_amounts(Runtime *rt, const OpenTake *take, Amounts *amounts, int64_t last) {
    for (int64_t amount = amounts->tested + 1; amount <= last; amounts->tested = amount++) {
        budget_spend(rt, 1);
        if (!take_allows(rt, take, amount)) continue;
        size_t count = amounts->ranges.count;
        if (count > 0 && amounts->ranges.items[count - 1].last == amount - 1)
            amounts->ranges.items[count - 1].last = amount;
        else
            vector_push(rt, &amounts->ranges, (AmountRange){amount, amount});
        amounts->count++;
    }
}

typedef struct TableStage {
    PileTable *table;
    int64_t end;
} TableStage;

/* Misère values do not add, so a shape that splits is of no use to a table of them. */
static void enter_stretch(PileTable *table) {
    const TakeBreak *stretch = table->shape;
    for (const TakeBreak *shape = stretch; shape && table->count < shape->ceiling; shape = shape->earlier)
        if (!table->misere || shape->most_pieces == 1) stretch = shape;
    assert(stretch);
    if (stretch != table->stretch) leave_stretch(table);
    table->stretch = stretch;
    if (!table->amounts) table->amounts = heap_zeroed(table->rt, stretch->open_count * sizeof(Amounts));
}

static void compute_stretch(PileTable *table, int64_t end) {
    const TakeBreak *shape = table->stretch;
    for (size_t i = 0; i < shape->open_count; i++)
        test_amounts(table->rt, &shape->open[i], &table->amounts[i], end - 1 - shape->open[i].least_left);
    while (table->count < end) {
        if (!blocks_suit(table)) {
            bool is_exceptional = table->count < shape->threshold && shape->threshold < end;
            sequential_extend(table, is_exceptional ? shape->threshold : end);
            continue;
        }
        blocks_extend(table, end);
        if (table->count < end) sequential_extend(table, table->count + 1);
    }
}

static void compute_by_shape(Runtime *rt, void *data) {
    (void)rt;
    const TableStage *stage = data;
    PileTable *table = stage->table;
    if (table_holds_pairs(table)) pairs_extend(table, stage->end);
    while (table->count < stage->end) {
        enter_stretch(table);
        compute_stretch(table, stage->end < table->stretch->ceiling ? stage->end : table->stretch->ceiling);
    }
}

static void compute(PileTable *table, int64_t end) {
    Runtime *rt = table->rt;
    reserve(table, table->checkpoint);
    cached_piles_recall(table, end);
    if (!table->evaluate) {
        table->obstacle = obstacle_to(rt, &(Arena){.rt = rt}, compute_by_shape, &(TableStage){table, end});
        return;
    }
    while (table->count < end && table->count < table->checkpoint) {
        table_append(table, table->evaluate(table, table->count));
        /* Here the work may double with every few piles, so the end of a stage would be too late to stop. */
        if (table->affordable == 0 && table->work >= PERIOD_WORK) table->checkpoint = table->count;
    }
}

static void pass_checkpoint(PileTable *table) {
    if (!cached_piles_go_on(table)) table->period = period_prove(table, table->count);
    table->work_at_checkpoint = table->work;
    if (table->affordable == 0 && table->work >= PERIOD_WORK) table->affordable = table->count;
    int64_t step = table->count / 8 > 16 ? table->count / 8 : 16;
    table->checkpoint = table->count + step < LIMIT_TABLE ? table->count + step : LIMIT_TABLE + 1;
}

void table_explore(PileTable *table, int64_t count, uint64_t work) {
    while (table->count < count && table->work_at_checkpoint < work && table->period.theorem == THEOREM_NONE &&
           !table->obstacle.why) {
        compute(table, count < table->checkpoint ? count : table->checkpoint);
        if (table->count == table->checkpoint) pass_checkpoint(table);
    }
}

void table_extend(PileTable *table, int64_t count) { table_explore(table, count, UINT64_MAX); }
