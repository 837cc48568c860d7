#include "engines/bitboard/expand_whole.h"

#include "engines/bitboard/children.h"
#include "engines/bitboard/move_lists.h"
#include "engines/bitboard/outcome_search.h"
#include "vm/game.h"

/* Of the position `next`, which the move has made from one that was not decided. */
ALWAYS_INLINE PartStatus status_after(const EndTable *endings, uint32_t move, const Word *next, size_t words) {
    for (uint32_t i = endings->first_test[move]; i < endings->first_test[move + 1]; i++)
        if (bits_within(endings->needs + endings->tests[i] * words, next, words))
            return (PartStatus)endings->statuses[endings->tests[i]];
    return STATUS_OPEN;
}

ALWAYS_INLINE bool can_win_at_once(const MaskTable *table, const Word *atoms, const Word *sites, MaskMoveList moves,
                                   size_t words) {
    for (size_t i = 0; i < moves.count; i++) {
        if (!applies(table, moves.items[i], atoms, words)) continue;
        Word next[MOST_WORDS];
        make_move(table, moves.items[i], atoms, sites, next, words);
        if (status_after(&table->endings, moves.items[i], next, words) == STATUS_WIN) return true;
    }
    return false;
}

ALWAYS_INLINE void drop_unread_sites(const MaskTable *table, Word *atoms, MaskMoveList candidates,
                                     const SearchStacks *stacks, size_t words) {
    Word sites[MOST_WORDS], read[MOST_WORDS];
    spread(table, atoms, sites, words);
    MaskMoveList live = live_moves(table, atoms, sites, candidates, stacks->moves + table->move_count + 1, words);
    bits_clear(read, words);
    for (size_t i = 0; i < live.count; i++) bits_unite(read, move_mask(table, live.items[i], MASK_READS, words), words);
    for (size_t i = 0; i < words; i++) atoms[i] &= read[i];
}

/* In a pairwise table, only a site beside the move can have lost its last link. */
ALWAYS_INLINE void drop_isolated_sites(const RegionFinder *finder, Word *atoms, uint32_t move, size_t words) {
    const MaskTable *table = finder->table;
    Word near[MOST_WORDS];
    for (size_t i = 0; i < words; i++)
        near[i] = atoms[i] & finder->borders[move * words + i] & ~finder->playable_alone[i];
    FOR_EACH_BIT(atom, near, words) {
        size_t site = (size_t)(atom >> table->plane_shift), word = (size_t)(atom / WORD_BITS);
        Word own = atoms[word] & masks_whole_site(table) << (site << table->plane_shift) % WORD_BITS;
        atoms[word] &= ~own;
        if (bits_meet(finder->links + site * words, atoms, words)) atoms[word] |= own;
    }
}

ALWAYS_INLINE void add_decided(ChildList *list, PartStatus status, size_t words) {
    const MaskTable *table = list->finder->table;
    /* A position with a win at once is never expanded. */
    assert_costly(status != STATUS_WIN);
    if (status == STATUS_ENDED)
        children_add_known(list, table->misere, words);
    else if (!table->has_values)
        children_add_known(list, status == STATUS_DRAW ? RESULT_DRAW : RESULT_WIN, words);
}

ALWAYS_INLINE Expanded expand(const RegionFinder *finder, const TranspositionTable *tt, const Region *region,
                              uint32_t wanted, SearchStacks *stacks, size_t words) {
    const MaskTable *table = finder->table;
    bool has_wins = table->endings.first_test && game_can(game_def(table->sites.part.game), STATUS_WIN);
    Word atoms[MOST_WORDS], sites[MOST_WORDS];
    bits_copy(atoms, region->key, words);
    spread(table, atoms, sites, words);
    MaskMoveList moves = moves_within(table, sites, stacks->moves, words);
    moves = live_moves(table, atoms, sites, moves, moves.items, words);

    ChildList list = children_begin(finder, tt, atoms, wanted, stacks, words);
    for (size_t i = 0; i < moves.count && list.outcome == EXPANDED; i++) {
        uint32_t move = moves.items[i];
        if (!applies(table, move, atoms, words)) continue;
        Word next[MOST_WORDS];
        make_move(table, move, atoms, sites, next, words);
        PartStatus status = STATUS_OPEN;
        if (table->endings.first_test)
            status = status_after(&table->endings, move, next, words);
        else if (finder->links)
            drop_isolated_sites(finder, next, move, words);
        else
            drop_unread_sites(table, next, moves, stacks, words);
        if (status == STATUS_OPEN && has_wins && can_win_at_once(table, next, sites, moves, words))
            status = STATUS_LOSE;
        if (status == STATUS_OPEN)
            children_add(&list, finder->middles[move], next, bits_any(next, words), words, 0);
        else
            add_decided(&list, status, words);
    }
    return children_end(&list, stacks, words);
}

static Expanded expand_portably(const RegionFinder *finder, const TranspositionTable *tt, const Region *region,
                                uint32_t wanted, SearchStacks *stacks) {
    size_t words = finder->table->words;
    if (words == 0 || words > MOST_WORDS) __builtin_unreachable();
    return expand(finder, tt, region, wanted, stacks, words);
}

WITH_AVX2 static Expanded expand_quickly(const RegionFinder *finder, const TranspositionTable *tt, const Region *region,
                                         uint32_t wanted, SearchStacks *stacks) {
    size_t words = finder->table->words;
    if (words == 1) return expand(finder, tt, region, wanted, stacks, 1);
    if (words == 2) return expand(finder, tt, region, wanted, stacks, 2);
    return expand_portably(finder, tt, region, wanted, stacks);
}

static size_t divide(const RegionFinder *finder, const Word *position, const SearchStacks *stacks) {
    const MaskTable *table = finder->table;
    size_t words = table->words;
    if (words == 0 || words > MOST_WORDS) __builtin_unreachable();
    Word sites[MOST_WORDS];
    bits_copy(stacks->groups, position, words);
    spread(table, position, sites, words);
    if (!table->endings.first_test)
        drop_unread_sites(table, stacks->groups, moves_within(table, sites, stacks->moves, words), stacks, words);
    return bits_any(stacks->groups, words);
}

void expand_whole_adopt(RegionFinder *finder, bool avx2) {
    assert(!finder->table->regions_add && finder->table->sites.root == NO_SITE);
    finder->divide = divide;
    finder->expand = avx2 ? expand_quickly : expand_portably;
}
