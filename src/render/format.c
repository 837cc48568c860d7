/* The one table of formats. */
#include "render/format.h"

#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "report/reports.h"
#include "value/collection.h"
#include "value/phrase.h"
#include "value/print.h"

/* Each is defined in its own file. Two that share an extension stand together, and the first that can hold a report
 * gets it. */
#define EACH_FORMAT(X)                                                                                                 \
    X(csv_format)                                                                                                      \
    X(markdown_format)                                                                                                 \
    X(latex_format)                                                                                                    \
    X(html_format)                                                                                                     \
    X(svg_format)                                                                                                      \
    X(dot_format)                                                                                                      \
    X(json_format)                                                                                                     \
    X(b_file_format)                                                                                                   \
    X(text_format)

#define DECLARE(name) extern const Format name;
#define ADDRESS(name) &(name),
EACH_FORMAT(DECLARE)
static const Format *const formats[] = {EACH_FORMAT(ADDRESS) NULL};

static bool can_hold(const Format *format, Value report) {
    return (format->holds_handouts || !report_is_handout(report)) && (!format->holds || format->holds(report));
}

Value format_extensions(Runtime *rt, Value report) {
    ValueList extensions = {0};
    const char *taken = "";
    for (const Format *const *format = formats; *format; format++) {
        if (!can_hold(*format, report) || strcmp(taken, (*format)->extension) == 0) continue;
        taken = (*format)->extension;
        if (!(*format)->suits || (*format)->suits(rt, report))
            arena_push(&rt->scratch, &extensions, value_string((*format)->extension));
    }
    return list_value(extensions);
}

static const Format *format_for(Runtime *rt, Value report, const char *path) {
    const char *extension = strrchr(path, '.');
    for (const Format *const *format = formats; *format; format++)
        if (extension && strcasecmp(extension, (*format)->extension) == 0 && can_hold(*format, report)) return *format;
    Value extensions = format_extensions(rt, report);
    const char *known = phrase_text(rt, phrase_series(rt, ", ", extensions.items, extensions.count));
    if (report_is_handout(report))
        raise_error(rt, "this list cannot be saved as %s\nEnd the name with one of: %s",
                    print_brief(rt, value_string(path)), known);
    raise_error(rt, "the result of `%s` cannot be saved as %s\nEnd the name with one of: %s",
                value_to_string(rt, report_kind(report)), print_brief(rt, value_string(path)), known);
}

Buffer format_write(Runtime *rt, Value report, const char *path) {
    const Format *format = format_for(rt, report, path);
    Buffer contents = buffer_in_scratch(rt);
    if (format->answers != ANSWERS_NONE) report = report_illustrate(rt, report, format->answers == ANSWERS_WITH_ASIDES);
    format->write(&contents, report);
    return contents;
}

void format_save(Runtime *rt, Value report, const char *path) {
    Buffer contents = format_write(rt, report, path);
    file_replace(rt, path, buffer_text(&contents), contents.size);
}
