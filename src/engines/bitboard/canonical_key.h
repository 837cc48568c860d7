/* Canonical forms under symmetry. A region's key is the least, as a number, of its images under the translations,
 * rotations, reflections and swaps of two letters that have been proved to preserve the rules. Regions with one key
 * therefore have one value.
 *
 * For example, on a 3 by 3 board, with its sites numbered as on the left:
 *
 *   6 7 8     . # #     . . .     . . .     . . .     . . .
 *   3 4 5     . . #     # # .     # # .     . # .     # . .
 *   0 1 2     . . .     . # .     # . .     # # .     # # .
 *             region    26        25        19        11
 *
 * The region slides to the origin, where its bits make 26. Its flips make 25, 19 and 11, so its key is 11. The four
 * flips are computed together, one in each lane of a Quad, from a table for each byte of the region. */
#ifndef GRUNDY_ENGINES_BITBOARD_CANONICAL_KEY_H
#define GRUNDY_ENGINES_BITBOARD_CANONICAL_KEY_H

#include <string.h>

#include "analysis/boards/masks.h"

enum { BYTE_VALUES = 256, FLIPS = 4 };
/* The size of a table of bytes grows as the square of the words, to 1 MiB at this many. */
enum { MOST_TABULATED_WORDS = 4 };

/* Four words that are worked on at once. */
typedef Word Quad __attribute__((vector_size(4 * sizeof(Word))));

typedef struct SitePoint {
    uint16_t x, y;
} SitePoint;

/* Up to four images that differ only by flips, as they apply to regions of one extent. */
typedef struct FlipImages {
    /* For each lane, `slides` is how far the image must slide to reach the origin. `unproved` is all ones if the
     * flip is no symmetry, or is the identity, so that it is never the least. */
    Word slides[FLIPS], unproved[FLIPS];
    /* For each byte of a position and each of its values, each word of the images; NULL for a wide table. */
    const Quad *bytes;
    const uint16_t *maps[FLIPS];
    /* The flip puts all the atoms in the opposite order, which can be done a word at a time. */
    bool reverses[FLIPS];
} FlipImages;

/* The images to compare, for regions with one bounding box. If a region can slide both ways and be transposed, only
 * the images whose long side lies along the board's long side are compared, and the region may not be one. */
typedef struct SymmetryChoices {
    FlipImages flips[4];
    uint32_t count;
    bool counts_itself;
} SymmetryChoices;

typedef struct SymmetryTables {
    const MaskTable *table;
    /* Where each atom lies, and the atom to which each image takes it. */
    const SitePoint *points;
    const uint16_t *maps[MOST_IMAGES];
    Word first_row[MOST_WORDS];
    /* In atoms: the length of a row, and of a step in each direction if regions can slide that way, or else 0. */
    size_t row, across, down;
    /* The side of the square that can be transposed. */
    size_t side;
    bool needs_box;
    /* These are indexed by the top right corner of the box, once the region has slid as far as it can. */
    const SymmetryChoices *choices;
    /* For each move, each image of the atoms that it clears. It is NULL unless regions stay where they are and moves
     * only clear atoms. The images of what a move leaves then follow from those of its region. */
    const Word *images_of_moves;
    size_t images_per_move;
} SymmetryTables;

/* The corners of the least rectangle around a region. */
typedef struct BoundingBox {
    size_t left, right, bottom, top;
} BoundingBox;

SymmetryTables canonical_key_tables(Arena *arena, const MaskTable *table);

ALWAYS_INLINE BoundingBox box_around(const SymmetryTables *images, const Word *region, size_t words) {
    const MaskTable *table = images->table;
    Word columns[MOST_WORDS], above[MOST_WORDS];
    columns[0] = 0;
    bits_copy(columns, region, words);
    for (size_t distance = images->row, end = masks_atom_count(table); distance < end; distance *= 2) {
        bits_copy(above, columns, words);
        bits_shift_down(above, distance, words);
        bits_unite(columns, above, words);
    }
    for (size_t i = 0; i < words; i++) columns[i] &= images->first_row[i];
    return (BoundingBox){bits_lowest(columns, words) >> table->plane_shift,
                         bits_highest(columns, words) >> table->plane_shift,
                         images->points[bits_lowest(region, words)].y, images->points[bits_highest(region, words)].y};
}

ALWAYS_INLINE void map_atoms(const uint16_t *map, const Word *region, size_t slide, Word *image, size_t words) {
    bits_clear(image, words);
    FOR_EACH_BIT(atom, region, words) bits_add(image, map[atom] - slide, 1);
}

/* The least image so far, and whether two have been equal to it. */
typedef struct LeastImage {
    Word *key;
    bool twice;
} LeastImage;

ALWAYS_INLINE void keep_least(LeastImage *least, const Word *image, size_t words) {
    bool less = false;
    for (size_t i = 0; i < words; i++) less = (image[i] < least->key[i]) | ((image[i] == least->key[i]) & less);
    least->twice = (least->twice & !less) | bits_equal(image, least->key, words);
    for (size_t i = 0; i < words; i++) least->key[i] = less ? image[i] : least->key[i];
}

ALWAYS_INLINE void try_one_word(LeastImage *least, const FlipImages *flips, Word region) {
    enum { USUAL_BYTES = 5 };
    Quad mapped = {0}, slides, unproved;
    for (size_t byte = 0; byte < USUAL_BYTES; byte++)
        mapped |= flips->bytes[byte * BYTE_VALUES + (region >> 8 * byte & 0xff)];
    for (size_t byte = USUAL_BYTES; byte < sizeof(Word) && region >> 8 * byte; byte++)
        mapped |= flips->bytes[byte * BYTE_VALUES + (region >> 8 * byte & 0xff)];
    memcpy(&slides, flips->slides, sizeof slides);
    memcpy(&unproved, flips->unproved, sizeof unproved);
    mapped = mapped >> slides | unproved;
    for (size_t lane = 0; lane < FLIPS; lane++) keep_least(least, &(Word){mapped[lane]}, 1);
}

ALWAYS_INLINE void map_bytes(const FlipImages *flips, const Word *region, Quad *mapped, size_t words) {
    for (size_t i = 0; i < words; i++) mapped[i] = (Quad){0};
    for (size_t word = 0; word < words; word++) {
        if (words > 2 && !region[word]) continue;
        for (size_t byte = 0; byte < sizeof(Word); byte++) {
            size_t row = (word * sizeof(Word) + byte) * BYTE_VALUES + (region[word] >> 8 * byte & 0xff);
            for (size_t i = 0; i < words; i++) mapped[i] |= flips->bytes[row * words + i];
        }
    }
}

ALWAYS_INLINE void try_few_words(LeastImage *least, const FlipImages *flips, const Word *region, size_t words) {
    Quad mapped[MOST_TABULATED_WORDS];
    map_bytes(flips, region, mapped, words);
    for (size_t lane = 0; lane < FLIPS; lane++) {
        if (flips->unproved[lane]) continue;
        Word image[MOST_TABULATED_WORDS];
        for (size_t i = 0; i < words; i++) image[i] = mapped[i][lane];
        bits_shift_down(image, (size_t)flips->slides[lane], words);
        keep_least(least, image, words);
    }
}

ALWAYS_INLINE void try_many_words(LeastImage *least, const FlipImages *flips, const Word *region, size_t atom_count,
                                  size_t words) {
    for (size_t lane = 0; lane < FLIPS; lane++) {
        if (flips->unproved[lane]) continue;
        Word image[MOST_WORDS];
        if (flips->reverses[lane]) {
            bits_reverse(image, region, words);
            bits_shift_down(image, words * WORD_BITS - atom_count + (size_t)flips->slides[lane], words);
        } else {
            map_atoms(flips->maps[lane], region, (size_t)flips->slides[lane], image, words);
        }
        keep_least(least, image, words);
    }
}

/* Writes the key, and slides `region` to the origin. Returns a hint that the region is its own image in some way. */
ALWAYS_INLINE bool canonical_key(const SymmetryTables *images, Word *region, Word *key, size_t words) {
    const SymmetryChoices *choices = images->choices;
    if (images->needs_box) {
        BoundingBox box = box_around(images, region, words);
        size_t slide = box.left * images->across + box.bottom * images->down, shift = images->table->plane_shift;
        bits_shift_down(region, slide, words);
        choices += ((box.right << shift) + box.top * images->row - slide) >> shift;
    }
    for (size_t i = 0; i < words; i++) key[i] = region[i] | ((Word)choices->counts_itself - 1);
    LeastImage least = {key, false};
    for (const FlipImages *flips = choices->flips; flips < choices->flips + choices->count; flips++) {
        if (words == 1)
            try_one_word(&least, flips, *region);
        else if (words == 2)
            try_few_words(&least, flips, region, 2);
        else if (words == 3)
            try_few_words(&least, flips, region, 3);
        else if (words == MOST_TABULATED_WORDS)
            try_few_words(&least, flips, region, MOST_TABULATED_WORDS);
        else
            try_many_words(&least, flips, region, masks_atom_count(images->table), words);
    }
    return least.twice;
}

/* For a table with images_of_moves: puts each image of the region in `all`, one after another. */
ALWAYS_INLINE void every_image(const SymmetryTables *images, const Word *region, Word *all, size_t words) {
    const FlipImages *flips = images->choices->flips;
    for (; flips < images->choices->flips + images->choices->count; flips++) {
        Quad mapped[MOST_TABULATED_WORDS];
        map_bytes(flips, region, mapped, words);
        for (size_t lane = 0; lane < FLIPS; lane++)
            for (size_t i = 0; i < words && !flips->unproved[lane]; i++) *all++ = mapped[i][lane];
    }
}

/* As canonical_key, for all that a move leaves of a region whose images are `all`. */
ALWAYS_INLINE bool canonical_key_after(const SymmetryTables *images, const Word *all, uint32_t move, const Word *left,
                                       Word *key, size_t words) {
    size_t count = images->images_per_move;
    const Word *cleared = images->images_of_moves + move * count * words;
    LeastImage least = {key, false};
    bits_copy(key, left, words);
    for (size_t at = 0; at < count * words; at += words) {
        Word image[MOST_TABULATED_WORDS];
        for (size_t i = 0; i < words; i++) image[i] = all[at + i] & ~cleared[at + i];
        keep_least(&least, image, words);
    }
    return least.twice;
}

/* Whether the second player wins the region by answering each of these, its only moves, with its mirror image: the
 * Tweedledum and Tweedledee strategy. Its value is then 0. */
bool mirror_strategy_wins(const SymmetryTables *images, const Word *region, const uint32_t *moves, size_t count);

#endif
