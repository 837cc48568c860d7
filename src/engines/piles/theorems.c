/* The arguments are in docs/proofs.md, with the same letters: N piles have been examined, the period p holds from a,
 * and no amount above K is special. Here p is always a multiple of the modulus m with which the rules repeat. */
#include "engines/piles/theorems.h"

#include <string.h>

#include "engines/piles/saltus.h"
#include "value/integer.h"

/* A sparse space is looked for only when a period has repeated over this many piles, since the look costs a pass. */
enum { PROMISING_REPEAT = 256 };
/* The most splits that one attempt to prove a saltus may go through. */
enum { MOST_SPLITS_CHECKED = 1 << 26 };

bool theorem_may_apply(const TakeBreak *shape) { return shape->periodicity.period > 0 && shape->ranged_count == 0; }

int64_t theorem_cycle(const TakeBreak *shape, int64_t length) {
    return length / integer_gcd(length, shape->periodicity.period) * shape->periodicity.period;
}

/* The theorem of Guy and Smith, for fixed takes only. Beyond this count, the largest piece of every option is in the
 * periodic part. */
static bool guy_smith_holds(const TakeBreak *shape, int64_t count, int64_t a, int64_t p) {
    return count - p >= shape->threshold &&
           count >= shape->most_pieces * (a + p) + shape->periodicity.preperiod + (shape->unequal ? p : 0);
}

/* Whether every value below the pile's own is that of an option with a piece of at least `a`. */
static bool has_lasting_options(const PileTable *table, int64_t pile, int64_t a, bool *seen) {
    const TakeBreak *shape = table->shape;
    uint32_t own = table_at(table, pile), missing = own;
    memset(seen, 0, own);
    for (int64_t small = 0; missing > 0 && small <= pile / 2 && pile - small >= a; small++) {
        budget_spend(table->rt, small % 16 == 0);
        for (const FixedTake *take = shape->fixed; take < shape->fixed + shape->fixed_count; take++) {
            int64_t large = pile - take->amount - small;
            if (take->pieces != (small > 0 ? 2 : 1) || large < a || large <= small) continue;
            uint32_t value = table_at(table, large) ^ (small > 0 ? table_at(table, small) : 0);
            missing -= value < own && !seen[value];
            seen[value] = true;
        }
    }
    return missing == 0;
}

static bool sparse_window_holds(const PileTable *table, int64_t count, int64_t a, int64_t p) {
    const TakeBreak *shape = table->shape;
    if (table->misere || shape->most_pieces != 2 || shape->by_residue || count - p - a < PROMISING_REPEAT) return false;
    SparseSpace space = sparse_space_best(table, shape, count);
    if (space.by_parity && p % 2 == 1) p *= 2;
    int64_t last_rare = count - 1;
    while (last_rare > 0 && sparse_space_is_common(space, table_at(table, last_rare), last_rare)) last_rare--;
    a = integer_max(a, last_rare + 1);
    if (count - p < shape->threshold || count - p < a + last_rare + shape->periodicity.preperiod) return false;
    bool *seen = ARENA_ZEROS(&table->rt->scratch, bool, table->bound);
    for (int64_t pile = count - p; pile < count; pile++)
        if (!has_lasting_options(table, pile, a, seen)) return false;
    return true;
}

/* Flags the values that the pile reaches by taking more than K, each plus `shift`. */
static void flag_far_options(const PileTable *table, int64_t pile, int64_t shift, bool *flags) {
    const TakeBreak *shape = table->shape;
    for (const OpenTake *take = shape->open; take < shape->open + shape->open_count; take++) {
        int64_t m = take->periodicity.period, most = pile - shape->periodicity.preperiod - 1;
        if (!residue_holds(take->piles, pile)) continue;
        if (take->most_left < most) most = take->most_left;
        budget_spend(table->rt, (size_t)pile / 16);
        for (int64_t top = most; top > most - m && top >= take->least_left; top--) {
            if (!take_allows(table->rt, take, pile - top)) continue;
            for (int64_t left = top; left >= take->least_left; left -= m) flags[table_at(table, left) + shift] = true;
        }
    }
}

/* Moves the start above every bound that the rules put on what an open take leaves. */
static int64_t start_above_bounds(const TakeBreak *shape, int64_t a) {
    for (const OpenTake *take = shape->open; take < shape->open + shape->open_count; take++)
        a = integer_max(a, take->most_left < UNBOUNDED ? take->most_left + 1 : take->least_left);
    return a;
}

/* The arithmetic periodicity theorem, for the open takes of a game. */
static bool arithmetic_holds(const PileTable *table, int64_t count, int64_t a, int64_t p, int64_t saltus) {
    const TakeBreak *shape = table->shape;
    a = start_above_bounds(shape, a);
    int64_t first = count - p - shape->periodicity.period;
    if (first < shape->threshold || first - shape->periodicity.preperiod < a || saltus >= (int64_t)table->bound)
        return false;
    size_t size = table->bound + (size_t)saltus;
    bool *expected = ARENA_ARRAY(&table->rt->scratch, bool, size),
         *found = ARENA_ARRAY(&table->rt->scratch, bool, size);
    for (int64_t pile = first; pile < count - p; pile++) {
        for (size_t value = 0; value < size; value++) {
            expected[value] = value < (size_t)saltus;
            found[value] = false;
        }
        flag_far_options(table, pile, saltus, expected);
        /* In misère play a pile with no option is not given their mex. */
        if (table->misere && saltus > 0 && !memchr(expected + saltus, true, table->bound)) return false;
        flag_far_options(table, pile + p, 0, found);
        if (memcmp(expected, found, size) != 0) return false;
    }
    return true;
}

static bool amounts_are_finite(const PileTable *table) {
    for (size_t i = 0; i < table->shape->open_count; i++)
        if (take_is_endless(table->rt, &table->shape->open[i])) return false;
    return true;
}

/* Doubling the period gives more pieces a value below the saltus. Each length is tried only while the table is a few
 * times as long as it must be, since more piles would seldom help. */
static bool saltus_with_splits_holds(const PileTable *table, int64_t count, int64_t a, int64_t p, int64_t saltus) {
    const TakeBreak *shape = table->shape;
    if (table->misere || shape->most_pieces > MOST_PIECES_WITH_SALTUS || (saltus & (saltus - 1)) != 0) return false;
    a = start_above_bounds(shape, a);
    double splits = (double)count * (shape->most_pieces == 3 ? (double)count / 12 : 1) * (double)shape->fixed_count;
    for (; guy_smith_holds(shape, count, a, p) && (double)p * splits <= MOST_SPLITS_CHECKED; p *= 2, saltus *= 2)
        if (!guy_smith_holds(shape, count / 8, a, p) && split_saltus_holds(table, count, a, p, saltus)) return true;
    return false;
}

static Theorem first_that_holds(const PileTable *table, Period period) {
    const TakeBreak *shape = table->shape;
    assert(period.length > 0 && period.examined <= table->count);
    int64_t count = period.examined, a = integer_max(period.start, 1), p = theorem_cycle(shape, period.length);
    if (period.saltus < 0 || shape->periodicity.preperiod >= count) return THEOREM_NONE;
    int64_t saltus = period.saltus * (p / period.length);
    bool splits = shape->most_pieces > 1;
    if (splits && saltus > 0)
        return saltus_with_splits_holds(table, count, a, p, saltus) ? THEOREM_SPLIT_SALTUS : THEOREM_NONE;
    if (shape->open_count > 0) {
        if (splits && !guy_smith_holds(shape, count, start_above_bounds(shape, a), p)) return THEOREM_NONE;
        if (!arithmetic_holds(table, count, a, p, saltus)) return THEOREM_NONE;
        return !amounts_are_finite(table) ? THEOREM_ARITHMETIC : splits ? THEOREM_GUY_SMITH : THEOREM_WINDOW;
    }
    if (period.saltus > 0) return THEOREM_NONE;
    if (guy_smith_holds(shape, count, a, p)) return shape->most_pieces == 1 ? THEOREM_WINDOW : THEOREM_GUY_SMITH;
    return sparse_window_holds(table, count, a, p) ? THEOREM_SPARSE_WINDOW : THEOREM_NONE;
}

Theorem theorem_for(const PileTable *table, Period period) {
    size_t mark = arena_mark(&table->rt->scratch);
    Theorem theorem = first_that_holds(table, period);
    arena_release(&table->rt->scratch, mark);
    return theorem;
}
