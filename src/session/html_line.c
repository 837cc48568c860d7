/* The newest reports are kept in a ring, each in an arena of its own, and are known by their serial numbers. */
#include "session/html_line.h"

#include <string.h>

#include "render/format.h"
#include "render/html.h"
#include "render/json.h"
#include "render/terminal.h"
#include "report/document.h"
#include "report/reports.h"
#include "session/match.h"
#include "value/element.h"
#include "value/print.h"

/* A browser takes seconds to lay out much more HTML than this. */
enum { LONGEST_HTML = 600000, LONGEST_TEXT = 100000, STEPS_FOR_PICTURE = 1 << 23, LONGEST_PLAYABLE = 2000 };

typedef struct KeptReport {
    Arena arena;
    unsigned number;
    Value report;
} KeptReport;

typedef struct KeptReports {
    unsigned count;
    KeptReport ring[GRUNDY_KEPT_REPORTS];
} KeptReports;

static unsigned keep(Grundy *session, Value report) {
    Runtime *rt = &session->rt;
    if (!session->kept) session->kept = heap_zeroed(rt, sizeof *session->kept);
    unsigned number = ++session->kept->count;
    KeptReport *kept = &session->kept->ring[number % GRUNDY_KEPT_REPORTS];
    kept->arena.rt = rt;
    kept->number = 0;
    arena_free(&kept->arena);
    kept->report = value_copy(&kept->arena, report);
    return kept->number = number;
}

void html_line_free_reports(Grundy *session) {
    if (!session->kept) return;
    for (KeptReport *kept = session->kept->ring; kept < session->kept->ring + GRUNDY_KEPT_REPORTS; kept++)
        if (kept->arena.rt) arena_free(&kept->arena);
    heap_free(&session->rt, session->kept);
}

const char *html_line_of_block(Grundy *session, const char *line, Value block) {
    return json_with_key(&session->rt, line, "html", value_string(html_of_value(&session->rt, block)));
}

static void illustrate(Runtime *rt, void *report) { *(Value *)report = report_illustrate(rt, *(Value *)report, true); }

/* A picture has the answer only if that is quickly found, since `show` must work for a position of any size. The
 * position of a match never has it. */
static Value with_answers(Grundy *session, Value report) {
    Runtime *rt = &session->rt;
    bool in_match = session->match && session->match->is_busy;
    if (!in_match && document_count(report, ELEMENT_FIGURE) > 0)
        runtime_try_briefly(rt, STEPS_FOR_PICTURE, illustrate, &report);
    return report;
}

static const char *with_position(Runtime *rt, const char *line, Value result) {
    Value position = result.kind == VALUE_REPORT ? report_field(result, "position") : result;
    if (position.kind != VALUE_POSITION || position.count == 0) return line;
    const char *text = print_whole(rt, position);
    return strlen(text) <= LONGEST_PLAYABLE ? json_with_key(rt, line, "play", value_string(text)) : line;
}

const char *html_line_of_result(Grundy *session, Value result) {
    Runtime *rt = &session->rt;
    bool is_report = result.kind == VALUE_REPORT && !report_is_record(result);
    const char *html = html_of_value(rt, is_report ? with_answers(session, result) : result);
    bool fits = strlen(html) <= (is_report ? LONGEST_HTML : LONGEST_TEXT);
    if (!fits)
        html = html_of_value(rt, SENTENCE(rt, "result.too_long", "This is too long to show, but can be downloaded."));
    const char *line = json_with_key(rt, json_for_result(rt, fits ? result : value_none()), "html", value_string(html));
    line = with_position(rt, line, result);
    if (!is_report && fits) return line;
    Value plain = value_string(".txt");
    Value formats = is_report ? format_extensions(rt, result) : value_of_items(VALUE_LIST, &plain, 1);
    if (!is_report) {
        Value text = value_string(terminal_value(rt, result, false));
        result = report_handout(rt, value_of_items(VALUE_LIST, &text, 1));
    }
    line = json_with_key(rt, line, "formats", formats);
    return json_with_key(rt, line, "export", value_integer(keep(session, result)));
}

typedef struct Export {
    unsigned number;
    const char *extension;
    GrundyWrite *write;
    void *data;
} Export;

static void export_report(Runtime *rt, void *data) {
    const Export *export = data;
    const KeptReport *kept = rt->session->kept ? &rt->session->kept->ring[export->number % GRUNDY_KEPT_REPORTS] : NULL;
    if (!kept || export->number == 0 || kept->number != export->number)
        raise_error(rt, "this report is no longer kept\nAsk for it again.");
    Buffer contents = format_write(rt, kept->report, export->extension);
    export->write(export->data, buffer_text(&contents), contents.size);
}

GrundyStatus grundy_export(Grundy *grundy, unsigned number, const char *extension, GrundyWrite *write, void *data) {
    return session_run(grundy, export_report, &(Export){number, extension, write, data});
}
