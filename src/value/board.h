/* Boards: grids of characters. Cell (x, y) is column x from the left and row y from the bottom.
 * `#` is no cell, and everything beyond the edge reads as `#`. */
#ifndef GRUNDY_VALUE_BOARD_H
#define GRUNDY_VALUE_BOARD_H

#include "base/buffer.h"
#include "value/value.h"

enum { CELL_EMPTY = '.', CELL_MISSING = '#', CELL_WILD = '?' };

typedef struct Board {
    /* value/pack.c caches here the id of its interned copy. It is 0 on a new board. */
    uint64_t intern_id;
    int32_t width, height;
    /* Column by column, which is the ascending order of cells. */
    uint32_t cells[];
} Board;

typedef struct Cell {
    int64_t x, y;
} Cell;

static inline size_t board_area(const Board *board) { return (size_t)board->width * (size_t)board->height; }
static inline size_t board_bytes(const Board *board) { return sizeof *board + board_area(board) * sizeof(uint32_t); }
static inline Value value_board(const Board *board) { return (Value){.kind = VALUE_BOARD, .board = board}; }

static inline bool board_covers(const Board *board, int64_t x, int64_t y) {
    return x >= 0 && y >= 0 && x < board->width && y < board->height;
}

static inline uint32_t board_at(const Board *board, int64_t x, int64_t y) {
    return board_covers(board, x, y) ? board->cells[x * board->height + y] : CELL_MISSING;
}

/* False, with nothing written, for anything but `#` on a missing cell. */
static inline bool board_write(Board *board, int64_t x, int64_t y, uint32_t character) {
    if (board_at(board, x, y) == CELL_MISSING) return character == CELL_MISSING;
    board->cells[x * board->height + y] = character;
    return true;
}

Board *board_new(Runtime *rt, int64_t rows, int64_t columns, uint32_t character);
Board *board_clone(Runtime *rt, const Board *board);
void board_add_picture(Buffer *out, const Board *board);
int board_compare(const Board *a, const Board *b);

/* A board, or the board that a text pictures. */
const Board *expect_board(Runtime *rt, const char *who, Value value);
bool is_cell(Value value);
Cell expect_cell(Runtime *rt, const char *who, Value value);
Value value_cell(Runtime *rt, int64_t x, int64_t y);
/* A text of one character that a picture can hold. */
uint32_t expect_cell_content(Runtime *rt, const char *who, Value value);

/* The ascending list of the cells that hold one of these characters; with none given, of all but the `#`s. */
Value board_cells(Runtime *rt, const Board *board, const uint32_t *characters, size_t count);
const Board *board_turned(Runtime *rt, const Board *board);
const Board *board_mirrored(Runtime *rt, const Board *board, bool left_right);
/* The list of orthogonally connected regions, each cropped, in order of least cell. */
Value board_regions(Runtime *rt, const Board *board);

#endif
