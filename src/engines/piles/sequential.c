/* A pile's value is the mex of its options, which come four ways.
 *
 * A range of amounts reaches a window of piles, and the window moves up by one with the pile, so the values in all
 * the windows are kept as counts: Nim costs a constant for each pile. Splits into three or more are built up as sets,
 * a piece at a time. The value of a range of piles is the nim-sum of two prefixes. Every other option is marked singly;
 * those of an exceptional pile come from the move generator. */
#include "engines/piles/sequential.h"

#include <string.h>

#include "vm/moves.h"

typedef struct SequentialMex {
    PileTable *table;
    int64_t pile;
    /* These are indexed by value, up to the table's bound: one more than the last pile that marked the value, and
     * how many piles in the windows have it. */
    uint32_t *marks, *in_windows;
    size_t bound;
    /* The windows hold every smaller value. */
    uint32_t least_free;
    /* How many piles the windows hold, and one more than the last pile that marked any value. */
    int64_t window_piles, last_marker;
    /* If moves leave ranges: for each n up to the pile, the nim-sum of the values of the piles below n. */
    uint32_t *prefixes;
    uint64_t work;
} SequentialMex;

static void mark(SequentialMex *mex, uint32_t value) {
    mex->last_marker = mex->pile + 1;
    mex->marks[value] = (uint32_t)mex->last_marker;
}

static void fit_bound(SequentialMex *mex) {
    const PileTable *table = mex->table;
    if (mex->marks && mex->bound == table->bound) return;
    uint32_t *in_windows = ARENA_ZEROS(&table->rt->scratch, uint32_t, table->bound + 1);
    if (mex->in_windows) memcpy(in_windows, mex->in_windows, mex->bound * sizeof *in_windows);
    mex->in_windows = in_windows;
    mex->marks = ARENA_ZEROS(&table->rt->scratch, uint32_t, table->bound + 1);
    mex->bound = table->bound;
}

/* Windows */

static bool has_windows(const OpenTake *take) { return take->piles.modulus == 1; }

static void reach_piles(SequentialMex *mex, const OpenTake *take, const Amounts *amounts, int64_t pile) {
    for (size_t i = 0; i < amounts->ranges.count; i++) {
        AmountRange range = amounts->ranges.items[i];
        int64_t least = pile - range.last > take->least_left ? pile - range.last : take->least_left,
                most = pile - range.first < take->most_left ? pile - range.first : take->most_left;
        for (int64_t left = least; left <= most; left++, mex->work++) {
            mex->window_piles += has_windows(take);
            if (has_windows(take))
                mex->in_windows[table_at(mex->table, left)]++;
            else
                mark(mex, table_at(mex->table, left));
        }
    }
    mex->work += amounts->ranges.count;
}

static void slide_windows(SequentialMex *mex, const OpenTake *take, const Amounts *amounts) {
    for (size_t i = 0; i < amounts->ranges.count; i++) {
        AmountRange range = amounts->ranges.items[i];
        int64_t entering = mex->pile - range.first, leaving = mex->pile - 1 - range.last;
        if (entering < take->least_left) break;
        if (entering <= take->most_left) {
            mex->in_windows[table_at(mex->table, entering)]++;
            mex->window_piles++;
        }
        mex->work += 4;
        if (leaving < take->least_left || leaving > take->most_left) continue;
        mex->window_piles--;
        uint32_t value = table_at(mex->table, leaving);
        assert_costly(mex->in_windows[value] > 0);
        if (--mex->in_windows[value] == 0 && value < mex->least_free) mex->least_free = value;
    }
}

/* Splits into three or more */

static uint64_t *split_set(const PileTable *table, int64_t total, int64_t pieces) {
    size_t index = (size_t)(total * (table->stretch->most_pieces - 1) + pieces - 2);
    return table->splits.bits + index * table->splits.words;
}

/* Adds {v xor by : v in from} to a set. */
static void add_shifted(uint64_t *to, const uint64_t *from, size_t words, uint32_t by) {
    static const uint64_t low_halves[] = {0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F,
                                          0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
    for (size_t i = 0; i < words; i++) {
        uint64_t word = from[i];
        for (unsigned bits = word ? by % 64 : 0; bits; bits &= bits - 1) {
            int level = __builtin_ctz(bits);
            word = (word & low_halves[level]) << (1U << level) | (word >> (1U << level) & low_halves[level]);
        }
        to[i ^ by / 64] |= word;
    }
}

static void add_split_sets(PileTable *table, int64_t total) {
    size_t words = table->splits.words;
    for (int64_t pieces = 2; pieces <= table->stretch->most_pieces; pieces++) {
        uint64_t *set = memset(split_set(table, total, pieces), 0, words * sizeof *set);
        for (int64_t least = 1; least * pieces <= total; least++) {
            uint32_t value = table_at(table, least);
            if (pieces > 2) {
                add_shifted(set, split_set(table, total - least, pieces - 1), words, value);
            } else {
                value ^= table_at(table, total - least);
                set[value / 64] |= UINT64_C(1) << value % 64;
            }
        }
        uint64_t work = (uint64_t)(total / pieces) * (pieces > 2 ? 8 * words : 2);
        table->work += work;
        budget_spend(table->rt, work / 16);
    }
}

/* The sets are made again whenever the values outgrow them, which at most doubles the work. */
static void mark_many_pieces(SequentialMex *mex, int64_t total, int64_t pieces) {
    PileTable *table = mex->table;
    SplitSets *sets = &table->splits;
    size_t words = table->bound / 64;
    uint64_t each = (uint64_t)(table->stretch->most_pieces - 1) * words * sizeof(uint64_t);
    if (sets->words != words) *sets = (SplitSets){sets->bits, words, 0, 0};
    if (sets->capacity <= total) {
        sets->bits = heap_resize(table->rt, sets->bits, (uint64_t)table->capacity * each);
        sets->capacity = table->capacity;
    }
    for (; sets->totals <= total; sets->totals++) add_split_sets(table, sets->totals);
    const uint64_t *set = split_set(table, total, pieces);
    for (uint32_t value = 0; value < table->bound; value++)
        if (set[value / 64] >> value % 64 & 1) mark(mex, value);
    mex->work += table->bound;
}

/* Ranges of piles */

static int64_t linear_at(Linear form, int64_t pile, int64_t choice) {
    return form.pile * pile + form.choice * choice + form.constant;
}

static void mark_ranges(SequentialMex *mex, const RangeTake *take) {
    Runtime *rt = mex->table->rt;
    const Choices *choices = &take->choices;
    int64_t pile = mex->pile, last = pile - take->least_gap < choices->last ? pile - take->least_gap : choices->last;
    if (pile < take->least_pile || !residue_holds(take->piles, pile)) return;
    assert(mex->prefixes);
    bool is_tested = choices->tests || choices->only_squares;
    for (int64_t choice = choices->first; choice <= last; choice += choices->stride) {
        budget_spend(rt, 1);
        mex->work += is_tested ? WORK_PER_GENERATED_MOVE / 4 : 4;
        if (pile - choice > take->most_gap || (is_tested && !choices_hold(rt, choices, choice))) continue;
        uint32_t value = 0;
        for (const PileRange *range = take->ranges; range < take->ranges + take->range_count; range++) {
            int64_t first = linear_at(range->first, pile, choice), end = linear_at(range->last, pile, choice) + 1;
            assert_costly(first >= 0 && end <= pile);
            if (first < end) value ^= mex->prefixes[first] ^ mex->prefixes[end];
        }
        mark(mex, value);
    }
}

/* Single options */

static void mark_fixed(SequentialMex *mex, const FixedTake *take) {
    const PileTable *table = mex->table;
    int64_t left = mex->pile - take->amount;
    if (left < take->least_left || !residue_holds(take->piles, mex->pile)) return;
    if (take->pieces == 0 && left == 0) mark(mex, table->misere);
    if (take->pieces == 1) mark(mex, table_at(table, left));
    if (take->pieces > 2) mark_many_pieces(mex, left, take->pieces);
    if (take->pieces != 2) return;
    for (int64_t least = 1, last = (left - !take->equal) / 2; least <= last; least++)
        mark(mex, table_at(table, least) ^ table_at(table, left - least));
    mex->work += (uint64_t)left;
}

static SinkReply mark_move(Runtime *rt, const Move *move, void *data) {
    (void)rt;
    SequentialMex *mex = data;
    const PileTable *table = mex->table;
    uint32_t value = table->misere && move->count == 0;
    for (uint32_t i = 0; i < move->count; i++) value ^= table_at(table, table_smaller_pile(table, move, i));
    mark(mex, value);
    mex->work += WORK_PER_GENERATED_MOVE;
    return SINK_NEXT;
}

static uint32_t exceptional_value(SequentialMex *mex) {
    Runtime *rt = mex->table->rt;
    size_t scratch = arena_mark(&rt->scratch);
    Part part = takebreak_part(rt, mex->table->game, mex->pile);
    if (part_status(rt, part) == STATUS_OPEN) moves_generate(rt, part, mark_move, mex);
    arena_release(&rt->scratch, scratch);
    if (mex->last_marker <= mex->pile) return mex->table->misere;
    uint32_t value = 0;
    while (mex->marks[value] == mex->pile + 1) value++;
    return value;
}

static uint32_t next_value(SequentialMex *mex) {
    const PileTable *table = mex->table;
    const TakeBreak *shape = table->stretch;
    for (size_t i = 0; i < shape->open_count; i++)
        if (has_windows(&shape->open[i])) slide_windows(mex, &shape->open[i], &table->amounts[i]);
    if (mex->pile < shape->threshold) return exceptional_value(mex);

    for (size_t i = 0; i < shape->open_count; i++)
        if (!has_windows(&shape->open[i]) && residue_holds(shape->open[i].piles, mex->pile))
            reach_piles(mex, &shape->open[i], &table->amounts[i], mex->pile);
    for (size_t i = 0; i < shape->fixed_count && shape->fixed[i].amount <= mex->pile; i++, mex->work += 2)
        mark_fixed(mex, &shape->fixed[i]);
    for (size_t i = 0; i < shape->ranged_count; i++) mark_ranges(mex, &shape->ranged[i]);
    if (mex->window_piles == 0 && mex->last_marker <= mex->pile) return table->misere;
    for (; mex->in_windows[mex->least_free] > 0; mex->work++) mex->least_free++;
    uint32_t value = mex->least_free;
    for (; mex->in_windows[value] > 0 || mex->marks[value] == mex->pile + 1; mex->work++) value++;
    return value;
}

void sequential_extend(PileTable *table, int64_t end) {
    assert(end <= table->capacity);
    Runtime *rt = table->rt;
    size_t scratch = arena_mark(&rt->scratch);
    SequentialMex mex = {.table = table};
    fit_bound(&mex);
    for (size_t i = 0; i < table->stretch->open_count; i++)
        if (has_windows(&table->stretch->open[i]))
            reach_piles(&mex, &table->stretch->open[i], &table->amounts[i], table->count - 1);
    if (table->stretch->ranged_count > 0) mex.prefixes = ARENA_ZEROS(&rt->scratch, uint32_t, end);
    for (int64_t summed = 0; table->count < end;) {
        for (; mex.prefixes && summed < table->count; summed++)
            mex.prefixes[summed + 1] = mex.prefixes[summed] ^ table_at(table, summed);
        mex.pile = table->count;
        mex.work = 0;
        fit_bound(&mex);
        table_append(table, next_value(&mex));
        table->work += mex.work;
        rt->positions_searched++;
        budget_spend(rt, 1 + mex.work / 16);
    }
    arena_release(&rt->scratch, scratch);
}
