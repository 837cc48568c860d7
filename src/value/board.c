/* Reading and writing pictures, turning and mirroring boards, and finding regions by flood fill. */
#include "value/board.h"

#include <inttypes.h>

#include "base/text.h"
#include "value/collection.h"
#include "value/print.h"

Board *board_new(Runtime *rt, int64_t rows, int64_t columns, uint32_t character) {
    if (rows < 0 || columns < 0)
        raise_error(rt, "a board cannot have %" PRId64 " rows and %" PRId64 " columns\nNeither may be negative.", rows,
                    columns);
    if (rows > LIMIT_BOARD || columns > LIMIT_BOARD || rows * columns > LIMIT_BOARD)
        raise_limit(rt,
                    "a board of %" PRId64 "x%" PRId64 " is larger than %d squares\n"
                    "A token with no board may go as far as it likes.",
                    rows, columns, LIMIT_BOARD);
    size_t area = (size_t)(rows * columns);
    budget_spend(rt, area / 8);
    Board *board = arena_alloc(&rt->scratch, sizeof *board + area * sizeof(uint32_t));
    *board = (Board){.width = (int32_t)columns, .height = (int32_t)rows};
    for (size_t i = 0; i < area; i++) board->cells[i] = character;
    return board;
}

Board *board_clone(Runtime *rt, const Board *board) {
    budget_spend(rt, board_area(board) / 8);
    Board *clone = arena_copy(&rt->scratch, board, board_bytes(board));
    clone->intern_id = 0;
    return clone;
}

static bool ends_row(uint32_t character) { return character == '/' || character == '\n'; }
static bool is_blank(uint32_t character) { return character == ' ' || character == '\t' || character == 0xA0; }

/* The number of columns and rows. */
static Cell measure_picture(Runtime *rt, Value text) {
    const char *end = text.text + text.count;
    Cell size = {0, 0};
    int64_t length = 0;
    for (const char *at = text.text; at < end || length > 0;) {
        uint32_t character = at < end ? text_next(&at) : '/';
        if (is_blank(character))
            raise_error(
                rt, "the picture %s holds a space\nWrite `.` for an empty cell and `/` between rows, with no spaces.",
                print_brief(rt, text));
        if (!ends_row(character)) {
            length++;
            continue;
        }
        if (size.y++ == 0) size.x = length;
        if (length != size.x)
            raise_error(rt,
                        translate_plural(rt,
                                         "the picture %s is ragged: row 1 has %" PRId64 " cell and row %" PRId64
                                         " has %" PRId64 "\nFill the short rows with `#`, which is no cell.",
                                         "the picture %s is ragged: row 1 has %" PRId64 " cells and row %" PRId64
                                         " has %" PRId64 "\nFill the short rows with `#`, which is no cell.",
                                         (uint64_t)size.x),
                        print_brief(rt, text), size.x, size.y, length);
        length = 0;
    }
    return size;
}

static const Board *board_from_picture(Runtime *rt, Value text) {
    Cell size = measure_picture(rt, text);
    Board *board = board_new(rt, size.y, size.x, CELL_EMPTY);
    const char *at = text.text;
    for (int64_t y = size.y - 1; y >= 0; y--) {
        for (int64_t x = 0; x < size.x; x++) board->cells[x * size.y + y] = text_next(&at);
        if (y > 0) at++;
    }
    return board;
}

void board_add_picture(Buffer *out, const Board *board) {
    for (int64_t y = board->height - 1; y >= 0; y--) {
        for (int64_t x = 0; x < board->width; x++) buffer_add_character(out, board_at(board, x, y));
        if (y > 0) buffer_add_byte(out, '/');
    }
}

/* By size, then as their pictures read. */
int board_compare(const Board *a, const Board *b) {
    if (a == b) return 0;
    if (a->height != b->height) return THREE_WAY(a->height, b->height);
    if (a->width != b->width) return THREE_WAY(a->width, b->width);
    for (int64_t y = a->height - 1; y >= 0; y--)
        for (int64_t i = y; i < (int64_t)board_area(a); i += a->height)
            if (a->cells[i] != b->cells[i]) return THREE_WAY(a->cells[i], b->cells[i]);
    return 0;
}

const Board *expect_board(Runtime *rt, const char *who, Value value) {
    if (value.kind == VALUE_TEXT) return board_from_picture(rt, value);
    if (value.kind != VALUE_BOARD) value_mismatch(rt, who, "a board, such as 4x5 or \"..#/...\"", value);
    return value.board;
}

bool is_cell(Value value) {
    return value.kind == VALUE_TUPLE && value.count == 2 && value.items[0].kind == VALUE_INTEGER &&
           value.items[1].kind == VALUE_INTEGER;
}

Cell expect_cell(Runtime *rt, const char *who, Value value) {
    if (!is_cell(value)) value_mismatch(rt, who, "a cell, such as (2, 3)", value);
    return (Cell){value.items[0].integer, value.items[1].integer};
}

Value value_cell(Runtime *rt, int64_t x, int64_t y) { return value_pair(rt, value_integer(x), value_integer(y)); }

uint32_t expect_cell_content(Runtime *rt, const char *who, Value value) {
    if (value.kind != VALUE_TEXT || text_length(value.text, value.count) != 1)
        value_mismatch(rt, who, "one character in quotes", value);
    uint32_t character = text_next(&value.text);
    if (ends_row(character) || is_blank(character))
        raise_error(rt,
                    "a cell cannot hold a space, a line end or `/`\nUse `.` for an empty cell, or another character.");
    return character;
}

Value board_cells(Runtime *rt, const Board *board, const uint32_t *characters, size_t count) {
    size_t begin = collect_begin(rt);
    budget_spend(rt, board_area(board));
    for (int64_t x = 0; x < board->width; x++)
        for (int64_t y = 0; y < board->height; y++) {
            uint32_t content = board_at(board, x, y);
            bool wanted = count == 0 && content != CELL_MISSING;
            for (size_t i = 0; i < count; i++) wanted |= characters[i] == content;
            if (wanted) collect_push(rt, value_cell(rt, x, y));
        }
    return collect_end(rt, begin, VALUE_LIST);
}

/* A quarter turn anticlockwise. */
const Board *board_turned(Runtime *rt, const Board *board) {
    Board *turned = board_new(rt, board->width, board->height, CELL_EMPTY);
    for (int64_t x = 0; x < board->width; x++)
        for (int64_t y = 0; y < board->height; y++)
            board_write(turned, board->height - 1 - y, x, board_at(board, x, y));
    return turned;
}

const Board *board_mirrored(Runtime *rt, const Board *board, bool left_right) {
    Board *image = board_new(rt, board->height, board->width, CELL_EMPTY);
    for (int64_t x = 0; x < board->width; x++)
        for (int64_t y = 0; y < board->height; y++)
            board_write(image, left_right ? board->width - 1 - x : x, left_right ? y : board->height - 1 - y,
                        board_at(board, x, y));
    return image;
}

/* Erases the region of cells[0] from `rest`, lists its cells there, and returns how many they are. */
static size_t flood(Board *rest, Cell *cells) {
    static const Cell steps[] = {{-1, 0}, {1, 0}, {0, 1}, {0, -1}};
    size_t count = 1;
    board_write(rest, cells[0].x, cells[0].y, CELL_MISSING);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < COUNT_OF(steps); j++) {
            Cell next = {cells[i].x + steps[j].x, cells[i].y + steps[j].y};
            if (board_at(rest, next.x, next.y) == CELL_MISSING) continue;
            board_write(rest, next.x, next.y, CELL_MISSING);
            cells[count++] = next;
        }
    return count;
}

static const Board *crop(Runtime *rt, const Board *board, const Cell *cells, size_t count) {
    Cell low = cells[0], high = cells[0];
    for (size_t i = 1; i < count; i++) {
        if (cells[i].y < low.y) low.y = cells[i].y;
        if (cells[i].y > high.y) high.y = cells[i].y;
        if (cells[i].x > high.x) high.x = cells[i].x;
    }
    Board *region = board_new(rt, high.y - low.y + 1, high.x - low.x + 1, CELL_MISSING);
    for (size_t i = 0; i < count; i++)
        region->cells[(cells[i].x - low.x) * region->height + cells[i].y - low.y] =
            board_at(board, cells[i].x, cells[i].y);
    return region;
}

Value board_regions(Runtime *rt, const Board *board) {
    Board *rest = board_clone(rt, board);
    Cell *cells = ARENA_ARRAY(&rt->scratch, Cell, board_area(board));
    size_t begin = collect_begin(rt);
    for (int64_t x = 0; x < board->width; x++)
        for (int64_t y = 0; y < board->height; y++) {
            if (board_at(rest, x, y) == CELL_MISSING) continue;
            cells[0] = (Cell){x, y};
            collect_push(rt, value_board(crop(rt, board, cells, flood(rest, cells))));
        }
    return collect_end(rt, begin, VALUE_LIST);
}
