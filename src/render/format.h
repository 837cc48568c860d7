/* The formats in which a report can be saved. In each, whatever a user wrote stays plain text. */
#ifndef GRUNDY_RENDER_FORMAT_H
#define GRUNDY_RENDER_FORMAT_H

#include "base/buffer.h"
#include "value/value.h"

/* Which figures it gives with their answers, for which the report must go through report_illustrate. */
typedef enum FormatAnswers { ANSWERS_NONE, ANSWERS_IN_TEXT, ANSWERS_WITH_ASIDES } FormatAnswers;

typedef struct Format {
    const char *extension;
    /* NULL if it can hold any report. */
    bool (*holds)(Value report);
    /* Whether to offer it for a report that it is chosen for; NULL if always. Otherwise `write` says what is wrong. */
    bool (*suits)(Runtime *rt, Value report);
    void (*write)(Buffer *out, Value report);
    FormatAnswers answers;
    /* It can hold a list of reports and texts. */
    bool holds_handouts;
} Format;

/* Replaces the file, in the first format that has its extension and can hold the report. Otherwise an error names those
 * that can. */
void format_save(Runtime *rt, Value report, const char *path);
/* The bytes that it would write. */
Buffer format_write(Runtime *rt, Value report, const char *path);
/* The extensions of the formats that can hold the report, as a list of texts. */
Value format_extensions(Runtime *rt, Value report);

#endif
