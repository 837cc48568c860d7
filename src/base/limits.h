/* Every fixed limit, with its reason. Passing one is reported as a limit, never as an answer. */
#ifndef GRUNDY_BASE_LIMITS_H
#define GRUNDY_BASE_LIMITS_H

enum {
    /* Bytes in one source or data file; keeps offsets within 32 bits. */
    LIMIT_FILE_SIZE = 64 << 20,
    /* Depth of expressions, blocks, values and wrapped games, all of which recurse on the C stack. */
    LIMIT_NESTING = 500,
    /* Calls of `def` functions in progress. Their frames are on the heap, so this only catches runaways. */
    LIMIT_RECURSION = 2000000,
    /* Items stored in one list, set, text, sum or graph. A range stores none. */
    LIMIT_COLLECTION = 1 << 25,
    /* Squares of one board. */
    LIMIT_BOARD = 1 << 24,
    /* Moves from one part. */
    LIMIT_OPTIONS = 1 << 25,
    /* Positions in one line of play; turns an endless game into a message. */
    LIMIT_PLAY_LENGTH = 20000000,
    /* Entries in one memo, whose indexes are 31 bits. */
    LIMIT_MEMO = 0x7ffffff0,
    /* Files being loaded inside one another. */
    LIMIT_USE_DEPTH = 64,
    /* Combining marks on one letter, which take quadratic time to put in order. */
    LIMIT_MARKS = 1000,
    /* Mistakes reported for one file; later ones are mostly echoes. */
    LIMIT_MISTAKES = 20,
};

#endif
