/* Listing and making the moves of a table of masks. The callers are compiled once for each common width, so every
 * function takes `words`. */
#ifndef GRUNDY_ENGINES_BITBOARD_MOVE_LISTS_H
#define GRUNDY_ENGINES_BITBOARD_MOVE_LISTS_H

#include "analysis/boards/masks.h"

typedef struct MaskMoveList {
    uint32_t *items;
    size_t count;
} MaskMoveList;

ALWAYS_INLINE void spread(const MaskTable *table, const Word *atoms, Word *sites, size_t words) {
    if (words == 0) __builtin_unreachable();
    for (size_t i = 0; i < words; i++) sites[i] = masks_spread(table, atoms[i]);
}

ALWAYS_INLINE bool applies(const MaskTable *table, uint32_t move, const Word *atoms, size_t words) {
    if (!bits_within(move_mask(table, move, MASK_NEEDS, words), atoms, words)) return false;
    for (size_t i = table->first_clause[move]; i < table->first_clause[move + 1]; i++)
        if (!bits_meet(table->clauses + i * words, atoms, words)) return false;
    return true;
}

/* The moves that need only these sites. */
ALWAYS_INLINE MaskMoveList moves_within(const MaskTable *table, const Word *sites, uint32_t *room, size_t words) {
    size_t count = 0;
    FOR_EACH_BIT(atom, sites, words) {
        size_t site = (size_t)(atom >> table->plane_shift);
        if (atom != site << table->plane_shift) continue;
        for (uint32_t move = table->first_move[site]; move < table->first_move[site + 1]; move++) {
            room[count] = move;
            count += bits_within(move_mask(table, move, MASK_NEEDS, words), sites, words);
        }
    }
    return (MaskMoveList){room, count};
}

/* Keeps the candidates that are live, by growing the set of atoms that could become true to a fixed point. `room`
 * may be the candidates' own array. */
ALWAYS_INLINE MaskMoveList live_moves(const MaskTable *table, const Word *atoms, const Word *sites,
                                      MaskMoveList candidates, uint32_t *room, size_t words) {
    Word reach[MOST_WORDS], before[MOST_WORDS];
    bits_copy(reach, atoms, words);
    bits_clear(before, words);
    while (table->refills && !bits_equal(before, reach, words)) {
        bits_copy(before, reach, words);
        for (size_t i = 0; i < candidates.count; i++) {
            const Word *sets = move_mask(table, candidates.items[i], MASK_SETS, words);
            if (bits_within(sets, reach, words) || !applies(table, candidates.items[i], reach, words)) continue;
            for (size_t j = 0; j < words; j++) reach[j] |= sets[j] & sites[j];
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        uint32_t move = room[count] = candidates.items[i];
        count += applies(table, move, reach, words);
    }
    return (MaskMoveList){room, count};
}

/* `sites` has every atom of the sites that are in play. */
ALWAYS_INLINE void make_move(const MaskTable *table, uint32_t move, const Word *atoms, const Word *sites, Word *next,
                             size_t words) {
    const Word *writes = move_mask(table, move, MASK_WRITES, words), *sets = move_mask(table, move, MASK_SETS, words);
    for (size_t i = 0; i < words; i++) next[i] = (atoms[i] & ~writes[i]) | (sets[i] & sites[i]);
}

/* Adds a set to some disjoint ones, merging it with those that it meets. Returns how many there then are. */
ALWAYS_INLINE size_t merge_group(Word *groups, size_t count, Word *group, size_t words) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (bits_meet(groups + i * words, group, words))
            bits_unite(group, groups + i * words, words);
        else
            bits_copy(groups + kept++ * words, groups + i * words, words);
    }
    bits_copy(groups + kept * words, group, words);
    return kept + 1;
}

#endif
