/* grundy: combinatorial games. This is the whole public interface.
 *
 * The library never prints, waits for input, exits or keeps global state: everything belongs to a context, and all
 * output goes to the host's callback. A context is used by one thread at a time; grundy_interrupt is the exception. */
#ifndef GRUNDY_H
#define GRUNDY_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GRUNDY_VERSION "0.1.0"
/* The most bytes in one text or file. */
#define GRUNDY_TEXT_LIMIT (64 << 20)

typedef struct Grundy Grundy;

/* Also the exit statuses of the command. */
typedef enum GrundyStatus {
    GRUNDY_OK = 0,
    GRUNDY_CHECK_FAILED = 1,
    GRUNDY_ERROR = 2,
    GRUNDY_LIMIT = 3,
    GRUNDY_INTERRUPTED = 130
} GrundyStatus;

/* The status of two runs together: the first of interrupted, error, limit and a failed check that applies. */
GrundyStatus grundy_worse(GrundyStatus a, GrundyStatus b);

typedef enum GrundyFlag {
    /* Without the bundled games. */
    GRUNDY_NO_LIBRARY = 1,
    /* No shortcuts: the reference evaluator alone. */
    GRUNDY_PLAIN = 2,
    /* Each result, check and error is one JSON object. */
    GRUNDY_JSON = 4,
    /* The programs run may not read or write files. */
    GRUNDY_SANDBOX = 8,
    /* Results, or all other events, carry a terminal's colour codes. */
    GRUNDY_COLOUR_RESULTS = 16,
    GRUNDY_COLOUR_MESSAGES = 32,
    /* A position alone is followed by its value and a move. */
    GRUNDY_VERDICTS = 64,
    /* The user can type more statements, so advice need not say how to start a REPL. */
    GRUNDY_REPL = 128,
    /* `play` lists its moves by letter, so that a typed number can only be an amount to take. */
    GRUNDY_LETTERED_MOVES = 256,
    /* With GRUNDY_JSON: each line also says how to show it in a page, and reports are kept for grundy_export. */
    GRUNDY_HTML = 512
} GrundyFlag;

/* Later versions may add kinds, which a host should ignore. */
typedef enum GrundyEvent {
    GRUNDY_EVENT_RESULT,
    /* A check that failed; with GRUNDY_JSON, any check. */
    GRUNDY_EVENT_CHECK,
    /* An error, a limit or an interruption. */
    GRUNDY_EVENT_ERROR,
    /* A warning or a summary; never JSON. */
    GRUNDY_EVENT_NOTE,
    /* A few times a second during long work; never JSON. */
    GRUNDY_EVENT_PROGRESS
} GrundyEvent;

/* `text` is UTF-8 with no final line end, and is valid only during the call. The callback must not run the context. */
typedef void GrundyOutput(void *host, GrundyEvent event, const char *text);

/* `flags` is a union of GrundyFlag. Returns NULL if there is no memory. */
Grundy *grundy_open(unsigned flags, GrundyOutput *output, void *host);
void grundy_close(Grundy *grundy);

/* Each runs a program, whose definitions stay in the context whatever goes wrong later. `name` appears in messages. */
GrundyStatus grundy_run(Grundy *grundy, const char *name, const char *text, size_t size);
GrundyStatus grundy_run_file(Grundy *grundy, const char *path);

typedef enum GrundyRunOption {
    /* A note counts the checks, or says what a program that only defines things has defined. */
    GRUNDY_RUN_SUMMARY = 1,
    /* An error or a limit stops only the statement that meets it. */
    GRUNDY_RUN_PAST_ERRORS = 2,
    /* Checks, loops and queries are skipped, except for `load`, `reload` and `quit`. */
    GRUNDY_RUN_DEFINITIONS = 4
} GrundyRunOption;

/* Runs a text whose lines are numbered from `first_line`, or the file `name` if `text` is NULL. `options` is a union of
 * GrundyRunOption. */
GrundyStatus grundy_run_with(Grundy *grundy, const char *name, const char *text, size_t size, unsigned first_line,
                             unsigned options);

/* With GRUNDY_HTML, this many of the newest reports are kept. */
#define GRUNDY_KEPT_REPORTS 50
/* Gives `write` all that `save` would write for a report, in one call. `number` and `extension` are the `export` of the
 * report's line, and one of its `formats`. */
typedef void GrundyWrite(void *data, const char *bytes, size_t size);
GrundyStatus grundy_export(Grundy *grundy, unsigned number, const char *extension, GrundyWrite *write, void *data);

/* The handler is told of each definition as it takes effect: a text's games and functions before its first statement,
 * and each constant once it is computed. It may call grundy_quit, and must not run the context. */
typedef void GrundyDefineHandler(void *host, const char *name);
void grundy_on_define(Grundy *grundy, GrundyDefineHandler *handler);

/* Ends the run after its present statement, as `quit` does. The output callback may call this. */
void grundy_quit(Grundy *grundy);
/* Whether the last run was ended by `quit` or grundy_quit. */
bool grundy_has_quit(const Grundy *grundy);

/* Seconds for each statement, and bytes for the whole context. 0 restores the default: no time limit, and half the
 * memory that the process may use. */
void grundy_set_time_limit(Grundy *grundy, double seconds);
void grundy_set_memory_limit(Grundy *grundy, size_t bytes);
/* The most threads that a search may use. 0 restores the default, which is one for each available core. */
void grundy_set_threads(Grundy *grundy, unsigned count);
unsigned grundy_core_count(void);

/* Keeps results in this file, and takes those that earlier runs have left there. It is created if need be, and several
 * contexts and processes may share it. Call this once, before the first run. A file that cannot be used is reported as
 * an error, is left as it was, and the context goes on with no cache. */
GrundyStatus grundy_set_cache(Grundy *grundy, const char *path);

/* Languages, by code ("fr") or by a locale's name ("fr_CH.UTF-8"). No locale need be installed. A context speaks
 * English until this is called, which is best done before its first run, since what it has worked out keeps its words.
 * Returns false, and changes nothing, if grundy lacks the language. */
bool grundy_set_language(Grundy *grundy, const char *language);
/* The code of a language that grundy has, or NULL if it lacks it. */
const char *grundy_language_code(const char *language);
/* One of the command's own messages in a language, or else `english` itself. */
const char *grundy_translate(const char *language, const char *english);

/* Stops the run in progress. It may be called from another thread or a signal handler. */
void grundy_interrupt(Grundy *grundy);

/* Matches. `play` begins a match, sends its first question to the output callback, and calls the handler. If the
 * handler answers until the match is over, the review is the value of `play`. If it returns sooner, `play` has no
 * value, the match stays open until the next `play`, and its review is a result of the last answer. A handler may call
 * any function but those that run a program or close the context. Without a handler, `play` is an error. */
typedef void GrundyMatchHandler(void *host, Grundy *grundy);
void grundy_on_match(Grundy *grundy, GrundyMatchHandler *handler);
/* What the match is waiting for, such as "your move", or NULL if no match is open. */
const char *grundy_match_prompt(const Grundy *grundy);
/* Gives one answer: who starts, a move's label, its words or the position that it leaves, or a command such as "hint"
 * or "undo". A move is followed by grundy's own. NULL leaves the game unfinished. */
GrundyStatus grundy_match_answer(Grundy *grundy, const char *line);

/* `edit` calls the handler, which lets the user change the file, starting at that line, and returns once that is done:
 * false if it could not be. It must not run the context. Without a handler, `edit` is an error. */
typedef bool GrundyEditHandler(void *host, const char *path, unsigned line);
void grundy_on_edit(Grundy *grundy, GrundyEditHandler *handler);

/* Marking. */
typedef struct GrundySubmission {
    /* What the exercise sees as `student_id`. */
    const char *id;
    /* The name for messages, which is also the file to read if `text` is NULL. */
    const char *name, *text;
    size_t size;
} GrundySubmission;

/* One check. Later versions may add fields at the end. It is valid only during the callback. */
typedef struct GrundyMark {
    /* NULL if it has none. */
    const char *label;
    unsigned line;
    /* GRUNDY_OK if the points were earned; or else GRUNDY_CHECK_FAILED, GRUNDY_ERROR or GRUNDY_LIMIT. */
    GrundyStatus status;
    double worth;
    /* What the student may be told. Either may be empty. */
    const char *hint, *details;
} GrundyMark;

/* Marks one submission against the exercise in a file, in a new context that is then of no further use. The limits hold
 * for each check, which runs on the calling thread alone and is timed by that thread's processor time. The feedback is
 * the one result; notes are for the teacher, and may give answers away. The status is GRUNDY_OK whatever the marks,
 * unless a file cannot be read or the exercise has a mistake. With no submission, this only loads the exercise and
 * reports each of its checks once, as failed. */
typedef void GrundyMarkReport(void *data, const GrundyMark *mark);
GrundyStatus grundy_mark(Grundy *grundy, const char *exercise, const GrundySubmission *submission,
                         GrundyMarkReport *report, void *data);

/* The functions below look at a text. They run none of it, define nothing, and output only progress. */

typedef enum GrundyCompleteness {
    /* It can be run, though it may have mistakes. */
    GRUNDY_COMPLETE,
    /* More lines could complete its last statement, or the game that it has opened. */
    GRUNDY_UNFINISHED,
    GRUNDY_UNFINISHED_GAME,
    /* A bracket is open, and no further line could make it right. */
    GRUNDY_UNBALANCED,
    /* A game is open and seems to go on, but has an error that no further line could mend. */
    GRUNDY_FAULTY_GAME
} GrundyCompleteness;

GrundyCompleteness grundy_completeness(Grundy *grundy, const char *text, size_t size);

/* A place as editors count it, in the text as it was given: from 0, with columns in UTF-16 units, and lines that end
 * at LF, CR or CRLF. A place beyond the end of its line or of the text stands for that end. */
typedef struct GrundyPlace {
    unsigned line, column;
} GrundyPlace;

typedef struct GrundyRange {
    GrundyPlace begin, end;
} GrundyRange;

/* Later versions may add fields at the end. It is valid only during the callback. */
typedef struct GrundyDiagnostic {
    /* GRUNDY_ERROR, GRUNDY_LIMIT or GRUNDY_INTERRUPTED; or GRUNDY_OK for a warning. */
    GrundyStatus status;
    /* The cause, and the cure, which may be empty. */
    const char *message, *hint;
    /* The text's name, or the path of a file that it uses. */
    const char *file;
    /* The first character, and the one after the last. Lines and columns count from 1, in composed characters. */
    unsigned line, column, end_line, end_column;
    /* What to mark in the text itself: the mistake, or the `use` that leads to it. */
    GrundyRange range;
    /* For a mistake in a used file, that file's path and the range there. Otherwise the path is NULL. */
    const char *used_path;
    GrundyRange used_range;
} GrundyDiagnostic;

/* Reports what loading the text would find wrong, in it and in the files that it uses, which are looked for beside
 * `name`. `report` may be NULL. */
typedef void GrundyReport(void *data, const GrundyDiagnostic *diagnostic);
GrundyStatus grundy_diagnose(Grundy *grundy, const char *name, const char *text, size_t size, GrundyReport *report,
                             void *data);

/* Offers, once each, the words that could finish the one that ends at byte `cursor` of a UTF-8 text: reserved words,
 * the context's names and the text's own. Returns the byte at which that word starts. */
typedef void GrundyOffer(void *data, const char *word);
size_t grundy_complete(Grundy *grundy, const char *text, size_t size, size_t cursor, GrundyOffer *offer, void *data);

/* Gives a copy of what an editor holds of a file, which need not exist. The functions that look at a text then read
 * that when they follow `use`, though runs do not. NULL forgets it. Returns false if there is no memory. */
bool grundy_set_unsaved(Grundy *grundy, const char *path, const char *text, size_t size);

/* Later versions may add kinds. */
typedef enum GrundyWordKind {
    GRUNDY_WORD_KEYWORD,
    GRUNDY_WORD_NUMBER,
    GRUNDY_WORD_TEXT,
    GRUNDY_WORD_COMMENT,
    /* A `##` comment. */
    GRUNDY_WORD_HELP,
    GRUNDY_WORD_BUILTIN,
    GRUNDY_WORD_GAME,
    GRUNDY_WORD_FUNCTION,
    GRUNDY_WORD_CONSTANT,
    GRUNDY_WORD_FIELD,
    GRUNDY_WORD_PARAMETER,
    /* A name from `as`, `choose`, `for`, or a `let` in a move or a loop. */
    GRUNDY_WORD_LOCAL,
    GRUNDY_WORD_MOVE,
    /* The text after `use`. */
    GRUNDY_WORD_FILE
} GrundyWordKind;

/* The kind in lower case, such as "keyword". */
const char *grundy_word_kind_name(GrundyWordKind kind);

/* Later versions may add fields at the end. It is valid only during the callback. */
typedef struct GrundyWord {
    GrundyWordKind kind;
    /* Its place in the text. For a suggestion, that is the start of a word which it would replace. */
    GrundyRange range;
    /* `usage` is one line of code, and `help` is plain text with code in backquotes. Each may be empty. */
    const char *name, *usage, *help;
    /* The text's name or the path of another file that defines it; NULL if there is none, and in suggestions. */
    const char *file;
    /* In that file, the whole definition and the name in it. */
    GrundyRange definition, defined_name;
    /* For a definition of the library or the context, which need not be on disk: the file's text and the definition's
     * own. Otherwise both are NULL. */
    const char *file_text, *definition_text;
    /* In an outline, it belongs to the last game. */
    bool is_member;
} GrundyWord;

/* The next four work on a text with mistakes, and follow `use` as grundy_diagnose does. A limit cuts them short. */
typedef void GrundyWordVisit(void *data, const GrundyWord *word);

/* Visits the word at a place or just before it, if it has a meaning. */
void grundy_look_up(Grundy *grundy, const char *name, const char *text, size_t size, GrundyPlace place,
                    GrundyWordVisit *visit, void *data);
/* Visits the words that could stand at a place, once each and the innermost names first. The host chooses among them
 * by what has been typed. */
void grundy_suggest(Grundy *grundy, const char *name, const char *text, size_t size, GrundyPlace place,
                    GrundyWordVisit *visit, void *data);
/* Visits the text's definitions in order, each game followed by its fields, constants and moves. */
void grundy_outline(Grundy *grundy, const char *name, const char *text, size_t size, GrundyWordVisit *visit,
                    void *data);
/* Visits in order the comments, literals, keywords and known names. Only their kinds and ranges are given. */
void grundy_highlight(Grundy *grundy, const char *name, const char *text, size_t size, GrundyWordVisit *visit,
                      void *data);

/* The bytes as grundy reads them: composed UTF-8, with no control codes but tab and line feed. The caller frees the
 * result, which is NULL if there is no memory. */
char *grundy_decode(const char *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
