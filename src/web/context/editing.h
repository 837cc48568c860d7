/* What the page's editor asks about a text. protocol.ts has the shapes of the replies. */
#ifndef GRUNDY_WEB_CONTEXT_EDITING_H
#define GRUNDY_WEB_CONTEXT_EDITING_H

#include <jansson.h>

#include "grundy.h"

/* The request has `question`, `name` and `text`, and may have `line` and `column`. The reply is an array. */
json_t *editing_answer(Grundy *grundy, json_t *request);

#endif
