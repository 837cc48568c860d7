/* UTF-8 text. Everything from outside passes through text_decode, so the rest of the program may assume valid NFC
 * with no control characters but tab and line feed. */
#ifndef GRUNDY_BASE_TEXT_H
#define GRUNDY_BASE_TEXT_H

#include "base/runtime.h"

enum { BYTE_ORDER_MARK = 0xFEFF };

/* Reads UTF-8, UTF-16 or Windows-1252, with any kind of line end. The result is NUL-terminated, in `arena`. */
char *text_decode(Arena *arena, const char *bytes, size_t size);

/* The first step of that alone: valid UTF-8 of *size bytes, which is `bytes` itself or is in the scratch arena. */
const char *text_as_utf8(Runtime *rt, const char *bytes, size_t *size);

/* Returns the character at *at and steps past it. */
uint32_t text_next(const char **at);
size_t text_length(const char *text, size_t size);
/* The columns that the text takes at a terminal. */
size_t text_width(const char *text, size_t size);
/* Mends a string that was cut at a byte count. */
void text_drop_partial_character(char *text);

static inline bool text_is_continuation(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }
static inline const char *plural(size_t count) { return count == 1 ? "" : "s"; }

/* Finds the candidate that a mistyped word most likely meant. Set `word`, offer each candidate, read `best`. */
typedef struct Suggestion {
    const char *word, *best;
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);

#endif
