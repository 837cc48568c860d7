/* The lines of `--json`. Each is one object, in the scratch arena, without a line end. */
#ifndef GRUNDY_RENDER_JSON_H
#define GRUNDY_RENDER_JSON_H

#include "value/value.h"

const char *json_for_result(Runtime *rt, Value result);
/* The result is the text of the document, whose structure stands beside it. */
const char *json_for_document(Runtime *rt, Value document);
const char *json_for_problem(Runtime *rt, const Problem *problem);
/* `reasons` is a block that says why it failed, or VALUE_NONE; `problem` is set instead if it could not be decided. */
const char *json_for_check(Runtime *rt, Span check, bool passed, Value reasons, const Problem *problem);
/* A line with one more key. */
const char *json_with_key(Runtime *rt, const char *line, const char *key, Value value);

#endif
