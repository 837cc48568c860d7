/* There are two ways to mark. Storing a byte for each option costs the same whatever the values are. The vector kernel
 * does a whole group for less than that, but only 64 ranks at a time; so it covers just the ranks that most piles have,
 * and the odd pile beyond them is done again by itself. */
#include "engines/piles/mex_marks.h"

#include <string.h>

enum {
    LANES = 8,
    /* What one pass reads for this many terms is still in the nearest cache for the next. */
    TERMS_IN_CACHE = 96,
    PILES_SAMPLED = 1024,
    /* The measured costs of one term for one pile: by a store, by a pass of the kernel, and done again alone. */
    COST_STORED = 6,
    COST_PASS = 1,
    COST_ALONE = 16,
};

/* The passes of the vector kernel that cost least, or 0 if stores cost less. */
static size_t best_passes(const MexMarks *marks) {
    const PileTable *table = marks->table;
    if (!table->kernels->mark || marks->ranks > (size_t)16 * NO_RANK) return 0;
    size_t best = 0, least = (size_t)COST_STORED * PILES_SAMPLED;
    for (size_t passes = 1; passes * RANKS_PER_PASS <= marks->ranks && passes * COST_PASS < COST_STORED; passes++) {
        size_t cost = passes * COST_PASS * PILES_SAMPLED;
        for (int64_t pile = table->count - PILES_SAMPLED; pile < table->count; pile++)
            cost += sparse_space_rank(marks->space, table->narrow[pile]) >= passes * RANKS_PER_PASS ? COST_ALONE : 0;
        if (cost >= least) continue;
        least = cost;
        best = passes;
    }
    return best;
}

/* The terms read the recent piles, and any that are added for a new rare pile will read the first ones. */
static void record_piles_in_reach(const MexMarks *marks, const Terms *terms, int64_t end) {
    int64_t count = marks->table->count, reach = FAR;
    for (size_t i = 0; i < terms->far.count; i++)
        if (terms->far.items[i].distance > reach) reach = terms->far.items[i].distance;
    /* A copy, which the compiler can see that the stores leave alone. */
    MexMarks own = *marks;
    for (int64_t pile = 0; pile < count; pile++) {
        if (pile == end - count + GROUP && pile < count - reach) pile = count - reach;
        mex_marks_record(&own, pile);
    }
}

MexMarks mex_marks_new(const PileTable *table, const Terms *terms, int64_t end) {
    Arena *scratch = &table->rt->scratch;
    SparseSpace space = terms->space;
    MexMarks marks = {.table = table, .space = space, .ranks = space.mask ? table->bound / 2 : table->bound};
    for (int64_t parity = 0; parity < 2; parity++) {
        marks.value_of[parity] = ARENA_ARRAY(scratch, uint32_t, marks.ranks);
        marks.rank_of[parity] = ARENA_ARRAY(scratch, uint32_t, table->bound);
        for (uint32_t value = 0; value < table->bound; value++) {
            bool candidate = !space.mask || sparse_space_is_common(space, value, parity);
            marks.rank_of[parity][value] = candidate ? sparse_space_rank(space, value) : (uint32_t)marks.ranks;
            if (candidate) marks.value_of[parity][sparse_space_rank(space, value)] = value;
        }
    }
    size_t passes = best_passes(&marks);
    marks.covered = passes > 0 ? passes * RANKS_PER_PASS : marks.ranks;
    if (passes == 0) return marks;
    marks.low = ARENA_ARRAY(scratch, uint8_t, end);
    marks.high = ARENA_ARRAY(scratch, uint8_t, end);
    record_piles_in_reach(&marks, terms, end);
    return marks;
}

uint8_t *mex_marks_new_workspace(const MexMarks *marks) {
    /* The extra keeps two threads off one cache line. */
    return ARENA_ARRAY(&marks->table->rt->scratch, uint8_t, ((uint64_t)marks->table->bound + 8) * LANES);
}

/* Four piles are read in one word, which leaves the processor little to do but the stores. */
static void store_marks(uint8_t *restrict bytes, const uint16_t *restrict piles, const Term *terms, size_t count) {
    const size_t mirror = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 3 : 0;
    for (const Term *term = terms; term < terms + count; term++) {
        uint64_t words[LANES / 4], constant = term->constant * UINT64_C(0x0001000100010001);
        memcpy(words, piles - term->distance, sizeof words);
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++)
            bytes[((words[lane / 4] ^ constant) >> 16 * (lane % 4) & UINT16_MAX) * LANES + (lane ^ mirror)] = 1;
    }
}

static uint64_t eight_bytes(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static void gather_marks(const MexMarks *marks, MarkPlane *planes, size_t lane, int64_t first, const uint8_t *bytes) {
    uint64_t alternate = eight_bytes((const uint8_t[]){1, 0, 1, 0, 1, 0, 1, 0});
    const uint32_t *own = marks->value_of[first % 2], *other = marks->value_of[1 - first % 2];
    for (size_t rank = 0; rank < marks->ranks; rank += 8) {
        uint64_t gathered = eight_bytes(planes[rank / 8].lanes + lane);
        for (size_t i = 0; i < 8; i++)
            gathered |= ((eight_bytes(bytes + (size_t)own[rank + i] * LANES) & alternate) |
                         (eight_bytes(bytes + (size_t)other[rank + i] * LANES) & ~alternate))
                        << i;
        memcpy(planes[rank / 8].lanes + lane, &gathered, sizeof gathered);
    }
}

void mex_marks_add(const MexMarks *marks, MarkPlane *planes, int64_t first, const Term *terms, size_t count,
                   uint8_t *workspace) {
    const PileTable *table = marks->table;
    assert_costly(marks->covered <= marks->ranks && marks->covered % 8 == 0);
    if (count == 0) return;
    for (size_t done = 0; marks->low && done < count; done += TERMS_IN_CACHE)
        for (size_t rank = 0; rank < marks->covered; rank += RANKS_PER_PASS)
            table->kernels->mark(planes + rank / 8, rank, marks->low + first, marks->high + first, terms + done,
                                 count - done < TERMS_IN_CACHE ? count - done : TERMS_IN_CACHE,
                                 table->stretch->most_pieces > 1);
    for (size_t lane = 0; !marks->low && lane < GROUP; lane += LANES) {
        memset(workspace, 0, table->bound * LANES);
        store_marks(workspace, table->narrow + first + lane, terms, count);
        gather_marks(marks, planes, lane, first, workspace);
    }
}

size_t mex_marks_first_free(const MexMarks *marks, const Terms *terms, int64_t pile, uint8_t *workspace) {
    const TermList *lists[] = {&terms->close, &terms->near, &terms->far};
    const uint16_t *values = marks->table->narrow;
    memset(workspace, 0, marks->table->bound);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const Term *items = lists[i]->items;
        for (size_t j = 0, count = lists[i]->count; j < count && items[j].from <= pile; j++)
            workspace[values[pile - items[j].distance] ^ items[j].constant] = 1;
    }
    size_t rank = 0;
    while (rank < marks->ranks && workspace[marks->value_of[pile % 2][rank]]) rank++;
    return rank;
}
