/* Taking a text apart by lines and blanks. Every piece shares the text's bytes. */
#ifndef GRUNDY_SYNTAX_LINES_H
#define GRUNDY_SYNTAX_LINES_H

#include "value/value.h"

/* for (Lines lines = lines_of(text); lines_next(rt, &lines);) use(lines.line); */
typedef struct Lines {
    Value rest, line;
    /* The line's number, from 1. */
    uint32_t number;
} Lines;

static inline Lines lines_of(Value text) { return (Lines){.rest = text}; }
/* A line end ends a line, so none follows the last. */
bool lines_next(Runtime *rt, Lines *lines);

Value text_trimmed(Value text);
/* Takes the next run of characters that are not blank from `rest`. It is empty if there is none. */
Value text_take_word(Value *rest);
bool text_starts_with(Value text, const char *prefix);
bool text_contains(Value text, const char *piece);
/* Whether every byte of the text is one of these. */
bool text_consists_of(Value text, const char *bytes);
/* Whether the text is one of the words, which each have a space on both sides. ASCII letters match in either case. */
bool text_is_among(Value text, const char *words);

/* Whether the text is a name such as "edges.csv". */
bool text_names_data_file(Value text);

#endif
