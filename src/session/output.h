/* Everything that a context says goes through here, as text or as JSON. */
#ifndef GRUNDY_SESSION_OUTPUT_H
#define GRUNDY_SESSION_OUTPUT_H

#include "session/session.h"

void output_text(Grundy *session, GrundyEvent event, const char *text);
/* Any block or phrase (report/document.h). In JSON, a result is its text, with its structure beside it. */
void output_document(Grundy *session, GrundyEvent event, Value document);
/* What output_result would say of a value, in the scratch arena. */
const char *output_result_text(Grundy *session, Value result);
/* A command may return a bare document as its result. */
void output_result(Grundy *session, Value result);
/* A document or a report of a match, which is never kept for export. In JSON its line has one more key, unless that is
 * NULL. */
void output_with_data(Grundy *session, Value said, const char *key, Value data);
/* Each of these also records what happened in session->status. Those that report a problem never raise. */
/* `reasons` is a block from report/counterexample.h, or VALUE_NONE. */
void output_check_result(Grundy *session, const Statement *check, bool passed, Value reasons);
void output_check_problem(Grundy *session, const Statement *check, const Problem *problem);
void output_problem(Grundy *session, const Problem *problem, Span statement);
/* The terms are from session/incomplete.h, or NULL. In JSON without HTML, the problem's line has them. */
void output_problem_with_terms(Grundy *session, const Problem *problem, Span statement, const char *terms);

void output_warning(Runtime *rt, const Problem *warning);
void output_progress(Runtime *rt, double seconds);

#endif
