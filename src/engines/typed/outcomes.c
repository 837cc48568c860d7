/* The search for outcomes: a descent (descent.h) that stops searching a position at its first move to a P-position.
 *
 * The memo has one 16-bit entry for each position. In ascending order, the entries are:
 *
 *     ENTRY_P + height       every option is an N-position
 *     ENTRY_N + height       some option is a P-position, or some move wins at once
 *     ENTRY_DRAW             every option is decided, none is a P-position, and one is drawn
 *     ENTRY_UNDECIDED + d    a search of the next d moves could not tell
 *
 * The first three kinds are decided. The last arises only in iterative deepening (solve.c), which cuts play off at a
 * fixed depth. A decided entry rests only on decided options, so it is right even if the moves that were skipped lead
 * to cycles or to endless play.
 *
 * In such a game, moving to any P-position may never end it. So an entry also holds the height of its proof tree: for
 * an N-position, 1 more than that of the P-position that it moves to, and for a P-position, 1 more than that of its
 * highest option. With `take 1, 2`, the piles 0 to 4 are P + 0, N + 1, N + 1, P + 2 and N + 3. A winner who always
 * moves to a P-position of less height must finish.
 *
 * Heights stop rising at HIGHEST_PROOF. No outcome depends on them, but the engine may then find no option of less
 * height, and so name no move. */
#include <string.h>

#include "engines/typed/descent.h"

/* A dense memo is an array indexed by key, which the word code reads itself. It then does not write out the key of a
 * decided option, but marks it by setting seen[its entry] to 1. This is the size of that array of marks. */
enum { SEEN_OF_OUTCOMES = ENTRY_UNDECIDED };

static inline bool is_won(uint16_t entry) { return entry >= ENTRY_N && entry < ENTRY_DRAW; }
static inline uint16_t higher(uint16_t height) { return height < HIGHEST_PROOF ? height + 1 : HIGHEST_PROOF; }

/* Updates what is known of the level's position with the entry of one option. A win replaces anything but a lower win.
 * Until there is one, the entry only rises: through the heights of P-positions, to a draw, to undecided. */
static inline void add_option(Level *level, uint16_t option) {
    uint16_t entry = option < ENTRY_N ? ENTRY_N + higher(option) : is_won(option) ? higher(option - ENTRY_N) : option;
    bool replaces =
        is_won(level->entry) ? is_won(entry) && entry < level->entry : is_won(entry) || entry > level->entry;
    if (replaces) level->entry = entry;
    level->has_move = true;
}

/* The option's entry, or MEMO_UNKNOWN if it must be searched. In iterative deepening, it is instead undecided if it
 * lies beyond the cut-off, or has already been searched in vain as deep as it now could be. */
ALWAYS_INLINE uint16_t find_option(const Descent *descent, const Level *level, const uint64_t *key, uint32_t words) {
    uint16_t entry = memo_find(descent->memo, key, words);
    if (entry < ENTRY_UNDECIDED) return entry;
    uint32_t plies = descent->deepest - level->depth;
    bool is_enough = plies == 0 || (entry != MEMO_UNKNOWN && entry - (uint32_t)ENTRY_UNDECIDED >= plies - 1);
    return descent->cuts_off && is_enough ? ENTRY_UNDECIDED : MEMO_UNKNOWN;
}

/* Of the marked options, only one affects the result: the P-position of least height, or with none the highest entry.
 * The loop looks for that from the top, eight marks at a time. */
static void add_marked_options(Level *level, const uint8_t *seen) {
    const uint8_t *lowest_p = memchr(seen, 1, ENTRY_N);
    size_t end = lowest_p ? (size_t)(lowest_p - seen) + 1 : SEEN_OF_OUTCOMES;
    for (uint64_t marks;
         !lowest_p && end > ENTRY_N && (memcpy(&marks, seen + end - sizeof marks, sizeof marks), marks == 0);)
        end -= sizeof marks;
    if (!lowest_p && end == ENTRY_N) return;
    while (!seen[end - 1]) end--;
    add_option(level, (uint16_t)(end - 1));
}

/* Generates the options, takes in those that are known, and leaves the rest on the stack to be searched. */
ALWAYS_INLINE DescentEnd expand(Descent *descent, Level *level, uint32_t words) {
    unsigned notes;
    level->seen_size = descent->memo->dense ? SEEN_OF_OUTCOMES : 0;
    DescentEnd end = descent_generate(descent, level, words, &notes);
    if (end != DESCENT_GOES_ON) return end;
    level->entry = notes & WORDS_WIN ? ENTRY_N : notes & WORDS_DRAW ? ENTRY_DRAW : ENTRY_P;
    level->has_move = notes != 0;
    if (level->seen_size > 0) add_marked_options(level, level_seen(level, words));
    uint64_t *options = level_options(level, words);
    uint32_t count = 0;
    for (const uint64_t *key = options; key < descent->call.out && !is_won(level->entry); key += words) {
        uint16_t entry = find_option(descent, level, key, words);
        if (entry == MEMO_UNKNOWN)
            key_copy(options + (size_t)count++ * words, key, words);
        else
            add_option(level, entry);
    }
    level_await(descent, level, is_won(level->entry) ? 0 : count, words);
    return DESCENT_GOES_ON;
}

/* An option is looked up again when its turn comes, since the search of an earlier one may have decided it. */
ALWAYS_INLINE DescentEnd descend(Descent *descent, uint32_t words) {
    while (descent->work < WORK_OF_ROUND) {
        Level *level = descent_level(descent, descent->top);
        DescentEnd end = level->is_expanded ? DESCENT_GOES_ON : expand(descent, level, words);
        if (end != DESCENT_GOES_ON) return end;
        if (level->left > 0 && !is_won(level->entry)) {
            const uint64_t *key = level_take_option(level, words);
            uint16_t entry = find_option(descent, level, key, words);
            if (entry != MEMO_UNKNOWN) add_option(level, entry);
            if (entry == MEMO_UNKNOWN && (end = descent_push(descent, level, key, words)) != DESCENT_GOES_ON)
                return end;
            continue;
        }
        /* The position is finished. In misère play, a player with no move wins. */
        uint16_t entry = descent->misere && !level->has_move ? ENTRY_N : level->entry;
        if (entry >= ENTRY_UNDECIDED) entry = (uint16_t)(ENTRY_UNDECIDED + descent->deepest - level->depth);
        Level *parent = descent_pop(descent, level, entry, words);
        if (!parent) return DESCENT_DONE;
        add_option(parent, entry);
    }
    return DESCENT_PAUSED;
}

/* The two calls are inlined apart, so that keys of one word get a copy of the code with no loops over words. */
DescentEnd descend_for_outcome(Descent *descent) {
    return descent->memo->words == 1 ? descend(descent, 1) : descend(descent, descent->memo->words);
}
