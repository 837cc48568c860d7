/* Documents as HTML. It has no script and no link, and whatever a user wrote stays text. */
#ifndef GRUNDY_RENDER_HTML_H
#define GRUNDY_RENDER_HTML_H

#include "value/value.h"

/* A report, a block or any other value, as part of a page. */
const char *html_of_value(Runtime *rt, Value value);

#endif
