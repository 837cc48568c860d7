/* A bit-parallel search for splits. A split with a small piece i has value t just where the large piece has value t
 * xor g(i), so one shifted row answers for a whole block. Pieces are tried in the order that makes that row the
 * fullest: a few hundred then settle what a search in order of size needs thousands of steps a pile for. A pile that
 * they leave in doubt is searched in full. */
#include "engines/piles/confirm.h"

#include <string.h>

enum {
    LARGEST_SMALL_PIECE = 1 << 14,
    /* Piles of one value tend to come in patterns, so a row gets only this many tries before the next has a turn. */
    TRIES_PER_TURN = 32,
    FULL_ROWS = 32,
    /* With a vector search to fall back on, striking stops at so few piles, or after so many tries. */
    FEW_UNCONFIRMED = 3,
    MOST_TRIES = 1024,
};

static void list_offsets(Confirmer *confirmer, int64_t largest) {
    const PileTable *table = confirmer->table;
    const TakeBreak *shape = table->stretch;
    uint32_t *starts = confirmer->starts = ARENA_ZEROS(&table->rt->scratch, uint32_t, table->bound + 1), splits = 0;
    for (size_t i = 0; i < shape->fixed_count; i++) splits += shape->fixed[i].pieces == 2;
    for (int64_t piece = 1; piece <= largest; piece++) starts[table->narrow[piece]] += splits;
    for (size_t value = 1; value <= table->bound; value++) starts[value] += starts[value - 1];
    confirmer->offsets = ARENA_ARRAY(&table->rt->scratch, uint32_t, starts[table->bound]);
    for (int64_t piece = largest; piece >= 1; piece--)
        for (size_t i = 0; i < shape->fixed_count; i++)
            if (shape->fixed[i].pieces == 2)
                confirmer->offsets[--starts[table->narrow[piece]]] = (uint32_t)(piece + shape->fixed[i].amount);
}

static void rank_values(Confirmer *confirmer) {
    const PileTable *table = confirmer->table;
    int64_t bound = (int64_t)table->bound, *keys = ARENA_ARRAY(&table->rt->scratch, int64_t, bound);
    for (int64_t value = 0; value < bound; value++) keys[value] = value;
    for (int64_t pile = table->count - confirmer->reach; pile < table->count; pile++)
        keys[table->narrow[pile]] += bound;
    sort_items(table->rt, keys, (size_t)bound, sizeof *keys, compare_int64);
    confirmer->frequent = ARENA_ARRAY(&table->rt->scratch, uint32_t, bound);
    for (int64_t i = bound - 1; i >= 0 && keys[i] >= bound; i--)
        confirmer->frequent[confirmer->frequent_count++] = (uint32_t)(keys[i] % bound);
}

Confirmer confirm_new(const PileTable *table, SparseSpace space) {
    assert(table->bound <= CONFIRMED_BOUND && table->stretch->open_count == 0);
    int64_t most_taken = table->stretch->fixed[table->stretch->fixed_count - 1].amount;
    /* A small piece is less than half of any pile to come, so its split is unequal. */
    int64_t largest = (table->count - most_taken - 1) / 2;
    if (largest > LARGEST_SMALL_PIECE) largest = LARGEST_SMALL_PIECE;
    Confirmer confirmer = {.table = table, .space = space, .reach = largest + most_taken};
    confirmer.row_words = (size_t)(2 * confirmer.reach / 64 + (int64_t)4 * BLOCK_WORDS) | 1;
    confirmer.rows = ARENA_ZEROS(&table->rt->scratch, uint64_t, (uint64_t)confirmer.row_words * table->bound);
    confirmer.base = confirmer.recorded = table->count - confirmer.reach;
    list_offsets(&confirmer, largest);
    rank_values(&confirmer);
    confirm_record(&confirmer, table->count);
    return confirmer;
}

static uint64_t *row_of(const Confirmer *confirmer, uint32_t value) {
    return confirmer->rows + value * confirmer->row_words;
}

static void flip(Confirmer *confirmer, int64_t pile) {
    size_t bit = (size_t)(pile - confirmer->base);
    row_of(confirmer, confirmer->table->narrow[pile])[bit / 64] ^= UINT64_C(1) << bit % 64;
}

static void drop_old_piles(Confirmer *confirmer) {
    size_t dropped = (size_t)(confirmer->recorded - confirmer->reach - confirmer->base) / 64,
           kept = confirmer->row_words - dropped;
    for (uint32_t value = 0; value < confirmer->table->bound; value++) {
        uint64_t *row = row_of(confirmer, value);
        memmove(row, row + dropped, kept * sizeof *row);
        memset(row + kept, 0, dropped * sizeof *row);
    }
    confirmer->base += 64 * (int64_t)dropped;
}

void confirm_record(Confirmer *confirmer, int64_t end) {
    if ((size_t)(end - confirmer->base) / 64 + BLOCK_WORDS + 2 > confirmer->row_words) drop_old_piles(confirmer);
    while (confirmer->recorded > end) flip(confirmer, --confirmer->recorded);
    while (confirmer->recorded < end) flip(confirmer, confirmer->recorded++);
}

static bool has_option(const PileTable *table, int64_t pile, uint32_t value) {
    const uint16_t *values = table->narrow;
    for (size_t i = 0; i < table->stretch->fixed_count; i++) {
        const FixedTake *take = &table->stretch->fixed[i];
        int64_t left = pile - take->amount;
        if (take->pieces == 1 && values[left] == value) return true;
        if (take->pieces == 2 &&
            table->kernels->splits_to(values, (size_t)left, (size_t)(left - !take->equal) / 2, value))
            return true;
    }
    return false;
}

static bool has_more_than(const uint64_t *piles, unsigned count) {
    for (size_t word = 0; word < BLOCK_WORDS; word++)
        for (uint64_t left = piles[word]; left; left &= left - 1)
            if (count-- == 0) return true;
    return false;
}

/* Clears piles that have a split of this value with a small piece, for as long as that pays. The fullest rows take
 * turns until their pieces run out, and then the others follow. */
static void strike_splits(const Confirmer *confirmer, uint64_t *unconfirmed, int64_t first, uint32_t value) {
    const Kernels *kernels = confirmer->table->kernels;
    size_t origin = (size_t)(first - confirmer->base), tries = 0;
    for (size_t top = 0; top < confirmer->frequent_count; top += FULL_ROWS)
        for (size_t done = 0, before = SIZE_MAX; tries != before; done += TRIES_PER_TURN) {
            before = tries;
            for (size_t i = top; i < top + FULL_ROWS && i < confirmer->frequent_count; i++) {
                uint32_t large = confirmer->frequent[i];
                size_t from = confirmer->starts[large ^ value] + done, end = confirmer->starts[(large ^ value) + 1];
                if (from >= end) continue;
                if (!has_more_than(unconfirmed, kernels->avx2 ? FEW_UNCONFIRMED : 0) ||
                    (kernels->avx2 && tries > MOST_TRIES))
                    return;
                size_t count = end - from < TRIES_PER_TURN ? end - from : TRIES_PER_TURN;
                kernels->strike(unconfirmed, row_of(confirmer, large), origin, confirmer->offsets + from, count);
                tries += count;
            }
        }
}

/* The first of the unconfirmed piles that has no option of this value, or `end`. */
static int64_t first_without(const PileTable *table, const uint64_t *unconfirmed, int64_t first, int64_t end,
                             uint32_t value) {
    for (int64_t word = 0; word < BLOCK_WORDS; word++)
        for (uint64_t left = unconfirmed[word]; left; left &= left - 1) {
            int64_t pile = first + 64 * word + __builtin_ctzll(left);
            if (!has_option(table, pile, value)) return pile;
        }
    return end;
}

static void keep_first(uint64_t *piles, int64_t count) {
    for (int64_t lane = count; lane < BLOCK; lane++) piles[lane / 64] &= ~(UINT64_C(1) << lane % 64);
}

Correction confirm_block(const Confirmer *confirmer, int64_t first, int64_t end) {
    static const uint64_t even_lanes = 0x5555555555555555;
    assert(end - first <= BLOCK && end == confirmer->recorded);
    Correction correction = {end, 0};
    /* The piles whose guess is above the value in hand. */
    uint64_t above[BLOCK_WORDS], unconfirmed[BLOCK_WORDS], any_above = 1;
    memset(above, 0xFF, sizeof above);
    keep_first(above, end - first);
    for (uint32_t value = 0; any_above; value++) {
        uint64_t any_unconfirmed = 0,
                 rare = (sparse_space_is_common(confirmer->space, value, first) ? 0 : even_lanes) |
                        (sparse_space_is_common(confirmer->space, value, first + 1) ? 0 : ~even_lanes);
        any_above = 0;
        for (size_t word = 0; word < BLOCK_WORDS; word++) {
            any_above |= above[word] &= ~bits_from(row_of(confirmer, value) + word, (size_t)(first - confirmer->base));
            any_unconfirmed |= unconfirmed[word] = above[word] & rare;
        }
        if (!any_unconfirmed) continue;
        strike_splits(confirmer, unconfirmed, first, value);
        int64_t wrong = first_without(confirmer->table, unconfirmed, first, correction.pile, value);
        if (wrong == correction.pile) continue;
        correction = (Correction){wrong, value};
        keep_first(above, wrong - first);
    }
    return correction;
}
