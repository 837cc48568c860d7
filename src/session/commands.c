/* The built-ins that reach outside the language. */
#include "session/commands.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "render/terminal.h"
#include "session/edit.h"
#include "session/help.h"
#include "session/load.h"
#include "session/marking.h"
#include "session/play.h"
#include "session/save_rules.h"
#include "value/print.h"
#include "vm/machine.h"

/* A path is looked for beside the file that names it, and then in the working folder. */
static const char *call_path(const Call *call) {
    Runtime *rt = call->rt;
    require_file_access(rt, call->builtin->who);
    const Source *source = machine_place(rt).source;
    const char *path = value_to_string(rt, call_text(call, 0)),
               *beside = file_resolve(rt, source ? source->path : NULL, path);
    return access(beside, F_OK) == 0 || access(path, F_OK) != 0 ? beside : path;
}

static Value read_text(const Call *call) {
    const char *path = call_path(call);
    Buffer bytes = file_read(call->rt, path);
    const char *text = text_decode(&call->rt->scratch, bytes.data, bytes.size);
    if (text[strspn(text, " \t\n")] == '\0' && call->rt->on_warning) {
        Problem warning = problem_new(call->rt, PROBLEM_WARNING, machine_place(call->rt),
                                      "this file is empty\nIf it should not be, write it again.");
        call->rt->on_warning(call->rt, &warning);
    }
    return value_string(text);
}

static Value load(const Call *call) {
    load_file(call->rt->session, call_path(call), GRUNDY_RUN_SUMMARY);
    return value_none();
}

static Value reload(const Call *call) {
    Grundy *session = call->rt->session;
    require_file_access(call->rt, call->builtin->who);
    if (session->loaded_paths.count == 0)
        raise_error(call->rt, "there is nothing to reload\nLoad a file first, with: load \"rules.game\"");
    load_again(session);
    return value_none();
}

static Value quit(const Call *call) {
    load_stop(call->rt->session);
    return value_none();
}

static Value play(const Call *call) {
    Value position = call->args->kind == VALUE_INTEGER ? call_position(call, 0) : call_any_position(call, 0);
    return play_game(call->rt->session, position, call->args + 1, call->count - 1);
}

static const char *call_word(const Call *call) {
    Value asked = call->args[0];
    if (asked.kind == VALUE_POSITION && asked.count > 0) asked = value_game(asked.parts->game);
    if (asked.kind == VALUE_GAME) return asked.game->layout->named.name;
    return asked.kind == VALUE_TEXT ? value_to_string(call->rt, asked) : print_brief(call->rt, asked);
}

/* A program that keeps a page gets its text, since it must never hold a bare document. */
static Value page_or_text(Runtime *rt, Value page) {
    Span place = machine_place(rt), shown = rt->session->shown;
    bool is_whole_query = place.source == shown.source && place.begin == shown.begin && place.end == shown.end;
    return is_whole_query ? page : value_string(terminal_text(rt, page, false));
}

static Value help(const Call *call) {
    return page_or_text(call->rt, call->count == 0 ? help_overview(call->rt) : help_about(call->rt, call_word(call)));
}
static Value games(const Call *call) { return page_or_text(call->rt, help_games(call->rt)); }
static Value source(const Call *call) { return value_string(help_source(call->rt, call_word(call))); }

static Value edit(const Call *call) {
    Grundy *session = call->rt->session;
    require_file_access(call->rt, call->builtin->who);
    if (load_is_in_file(session)) raise_error(call->rt, "a file cannot call `edit`\nType it in the REPL.");
    if (call->count == 0 && session->loaded_paths.count == 0)
        raise_error(call->rt, "no file has been loaded\nSay what to edit: edit NAME, or edit \"rules.game\"");
    if (call->count == 0)
        edit_file(session, session->loaded_paths.items[session->loaded_paths.count - 1]);
    else if (call->args->kind == VALUE_TEXT && strpbrk(call_word(call), "./"))
        edit_file(session, call_path(call));
    else
        edit_definition(session, call_word(call));
    return value_none();
}

static const Builtin builtins[] = {
    BUILTIN("help", 0, 1, BUILTIN_QUERY | BUILTIN_COMMAND | BUILTIN_QUOTES, help,
            "help, help NAME, help \"some words\"",
            "Help on a built-in, a game or a reserved word. Anything else is searched for."),
    BUILTIN("games", 0, 0, BUILTIN_QUERY | BUILTIN_COMMAND, games, "games",
            "Lists your own games and the library's, by family."),
    BUILTIN("source", 1, 1, BUILTIN_QUERY | BUILTIN_COMMAND | BUILTIN_QUOTES, source, "source NAME",
            "Shows the rules of a game, or any other definition, as written."),
    BUILTIN("play", 1, 3, BUILTIN_QUERY, play,
            "play p, play(p, \"me\"), play(p, \"grundy\"), play(p, Left, \"me\"), play(p, \"friend\")",
            "Play against a perfect opponent; the last argument says who starts. In a partizan game, Left or Right is "
            "your side. With \"friend\", two people play. Type a move's label in the list, "
            "its words or the new position; or hint, undo, moves, values, resign."),
    BUILTIN("load", 1, 1, BUILTIN_QUERY | BUILTIN_COMMAND, load, "load \"rules.game\"",
            "Runs a file, with its checks, and keeps its definitions."),
    BUILTIN("reload", 0, 0, BUILTIN_QUERY | BUILTIN_COMMAND, reload, "reload",
            "Runs the loaded files again, after you have edited them."),
    BUILTIN("edit", 0, 1, BUILTIN_QUERY | BUILTIN_COMMAND | BUILTIN_QUOTES, edit,
            "edit NAME, edit \"rules.game\", edit",
            "Opens a definition, a file or the last file loaded in $VISUAL or $EDITOR, and loads it when the editor "
            "closes. A library game is edited as a copy."),
    BUILTIN("read", 1, 1, 0, read_text, "read(\"g.dot\")", "A file's text."),
    BUILTIN("quit", 0, 0, BUILTIN_QUERY | BUILTIN_COMMAND, quit, "quit",
            "Leaves grundy, as Ctrl-D does. In a file, it ends just that file."),
};

const BuiltinGroup *session_builtin_group(size_t index) {
    /* `help` lists the commands and marking after the questions and the classroom's reports. */
    enum { PLACE = 2 };
    static const BuiltinGroup commands = {TRANSLATABLE("commands"), builtins, COUNT_OF(builtins)};
    if (index < PLACE) return builtin_group(index);
    return index == PLACE ? &commands : index == PLACE + 1 ? &marking_builtins : builtin_group(index - 2);
}

bool builtin_is_command(const Builtin *builtin) {
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (builtin == &builtins[i]) return true;
    return false;
}

bool builtin_directs_loading(const Builtin *builtin) {
    return builtin->call == load || builtin->call == reload || builtin->call == quit;
}

typedef struct ExtendedSave {
    Builtin builtin;
    const Builtin *for_reports;
} ExtendedSave;

static Value save(const Call *call) {
    Runtime *rt = call->rt;
    Value last = call->args[call->count - 1];
    const char *path = last.kind == VALUE_TEXT ? value_to_string(rt, last) : "", *extension = strrchr(path, '.');
    if (extension && strcasecmp(extension, ".game") == 0) {
        require_file_access(rt, call->builtin->who);
        return save_rules(rt->session, call->count > 1 ? call->args[0] : value_none(), path);
    }
    if (call->count == 1)
        raise_error(rt, "`save` needs a report and a file's name, or the name of a .game file\n"
                        "Write save(table(kayles), \"kayles.csv\"), or save \"mine.game\" for what you have typed.");
    return ((const ExtendedSave *)call->builtin)->for_reports->call(call);
}

void commands_extend_save(Grundy *session) {
    Definition *definition = names_find(&session->environment.tiers[TIER_BUILTIN], "save");
    ExtendedSave *extended = ARENA_NEW(&session->rt.permanent, ExtendedSave);
    *extended = (ExtendedSave){*definition->builtin, definition->builtin};
    extended->builtin.least = 1;
    extended->builtin.call = save;
    definition->builtin = &extended->builtin;
    definition->value = value_named(VALUE_BUILTIN, &extended->builtin.named);
}
