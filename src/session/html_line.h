/* What GRUNDY_HTML adds to the lines of JSON, and the reports that are kept for grundy_export. */
#ifndef GRUNDY_SESSION_HTML_LINE_H
#define GRUNDY_SESSION_HTML_LINE_H

#include "session/session.h"

/* The line with the HTML of a block. */
const char *html_line_of_block(Grundy *session, const char *line, Value block);
/* The whole line for a result. A report is kept. */
const char *html_line_of_result(Grundy *session, Value result);
void html_line_free_reports(Grundy *session);

#endif
