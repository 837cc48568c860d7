/* Help comes from three places: the tables of built-ins, the `##` lines above definitions, and help_topics.c. */
#include "session/help.h"

#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/text.h"
#include "compile/foreign_names.h"
#include "report/document.h"
#include "session/commands.h"
#include "session/session.h"
#include "syntax/lines.h"
#include "vm/game.h"

enum { NAME_COLUMN = 24, GROUP_COLUMN = 15, EXAMPLE_COLUMN = 38, SHORTEST_STEM = 3 };

static const Environment *environment_of(const Runtime *rt) { return &rt->session->environment; }

static void add_row(Document *doc, const char *name, size_t column, const char *text) {
    document_open_entry(doc, value_string(name), column - 2);
    document_add_prose(doc, value_string(text));
    document_close(doc);
}

/* Starts a paragraph whose lines stand below a heading. */
static void open_heading(Document *doc, Value heading) {
    if (doc->blocks.count > 0) document_break(doc);
    document_open(doc, SECTION_DETAIL, phrase_strong(doc->rt, heading));
}

static const char *first_line(Runtime *rt, const char *text) {
    return arena_string(&rt->scratch, text, strcspn(text, "\n"));
}

static const char *help_comment(Runtime *rt, const Definition *definition) {
    const char *text = span_help_text(rt, definition->span);
    return definition->span.source->in_library ? translate(rt, text) : text;
}

static const char *game_name(Runtime *rt, const GameDef *game) {
    assert(game);
    return game->layout.parameter_count > 0 ? family_form(rt, game) : game->layout.named.name;
}

static const char *game_usage(Runtime *rt, const GameDef *game) {
    Buffer usage = buffer_in_scratch(rt);
    buffer_printf(&usage, "%s(", game_name(rt, game));
    const char *separator = "";
    for (int has_default = 0; has_default < 2; has_default++)
        for (uint32_t i = 0; i < game->layout.field_count; i++) {
            if (game->layout.fields[i].has_default != has_default) continue;
            buffer_printf(&usage, "%s%s", separator, game->layout.fields[i].name);
            if (has_default) buffer_printf(&usage, " = %s", span_excerpt(rt, game->defaults[i]->span));
            separator = ", ";
        }
    buffer_add(&usage, ")");
    return buffer_text(&usage);
}

HelpEntry help_entry_of(Runtime *rt, const Definition *definition) {
    const char *name = definition->named.name;
    if (definition->builtin)
        return (HelpEntry){name, translate(rt, definition->builtin->usage), translate(rt, definition->builtin->help)};
    const char *usage = span_excerpt(rt, definition->span);
    if (definition->kind == DEFINITION_GAME) usage = game_usage(rt, definition->game);
    if (definition->kind == DEFINITION_FUNCTION)
        usage = arena_string(&rt->scratch, usage + strlen("def "), strcspn(usage, ")") + 1 - strlen("def "));
    return (HelpEntry){name, usage, help_comment(rt, definition)};
}

static const char *first_word(Runtime *rt, const char *words) {
    return arena_string(&rt->scratch, words + 1, strcspn(words + 1, " "));
}

static HelpEntry entry_of_topic(Runtime *rt, const Topic *topic) {
    return (HelpEntry){first_word(rt, topic->words), translate(rt, topic->usage), translate(rt, topic->help)};
}

HelpEntry help_entry_of_keyword(Runtime *rt, const char *word) {
    for (const Topic *topic = help_topics; topic->words; topic++)
        if (text_is_among(value_string(word), topic->words)) return entry_of_topic(rt, topic);
    const Definition *builtin = names_find(&environment_of(rt)->tiers[TIER_BUILTIN], word);
    return builtin ? help_entry_of(rt, builtin) : (HelpEntry){word, "", ""};
}

/* An example is kept on one line, so that it can be copied. */
static void add_entry(Document *doc, HelpEntry entry) {
    open_heading(doc, value_string(entry.usage));
    for (Lines lines = lines_of(value_string(entry.help)); lines_next(doc->rt, &lines);) {
        if (text_starts_with(lines.line, translate(doc->rt, "Example: ")) ||
            text_starts_with(lines.line, translate(doc->rt, "Then try: ")))
            document_add(doc, lines.line);
        else
            document_add_prose(doc, lines.line);
    }
}

static bool mentions(const char *text, const char *word, size_t size) {
    for (; *text; text++)
        if (strncasecmp(text, word, size) == 0) return true;
    return false;
}

/* A word is also sought without a plural's s. */
static bool mentions_all(HelpEntry entry, const char *words) {
    for (size_t size; *(words += strspn(words, " -")); words += size) {
        size = strcspn(words, " -");
        size_t stem = size - (size > SHORTEST_STEM && words[size - 1] == 's');
        if (!mentions(entry.usage, words, stem) && !mentions(entry.help, words, stem)) return false;
    }
    return true;
}

/* Whether one of a topic's names is what was asked, in either case, in the plural, or with a space for a hyphen. */
static bool leads_to(Runtime *rt, const char *names, const char *words) {
    size_t size = strlen(words);
    char *key = arena_string(&rt->scratch, words, size);
    for (char *space = key; (space = strchr(space, ' '));) *space = '-';
    return text_is_among(value_text(key, size), names) ||
           (size > SHORTEST_STEM && key[size - 1] == 's' && text_is_among(value_text(key, size - 1), names));
}

static void offer_name(void *suggestion, const char *name) { suggestion_offer(suggestion, name); }

static const char *cure_for_unknown(Runtime *rt, const char *name) {
    Suggestion suggestion = {.word = name};
    session_each_name(rt->session, offer_name, &suggestion);
    return suggestion.best ? message_printf(rt, "Did you mean `%s`?", suggestion.best)
                           : translate(rt, "`help` and `games` list what there is.");
}

static const Topic *const topic_tables[] = {help_topics, help_terms};

static void add_if_found(Document *doc, HelpEntry entry, const char *words) {
    if (mentions_all(entry, words)) add_row(doc, entry.name, NAME_COLUMN, first_line(doc->rt, entry.help));
}

static Value search(Runtime *rt, const char *words) {
    Document doc = document_new(rt);
    Value sought = value_string(words);
    document_open(&doc, SECTION_DETAIL,
                  SENTENCE(rt, "help.found", "Help that mentions \"{words}\":", {"words", sought}));
    for (size_t table = 0; table < COUNT_OF(topic_tables); table++)
        for (const Topic *topic = topic_tables[table]; topic->words; topic++)
            add_if_found(&doc, entry_of_topic(rt, topic), words);
    for (size_t tier = 0; tier < TIER_COUNT; tier++) {
        const Names *names = &environment_of(rt)->tiers[tier];
        for (size_t i = 0; i < names->definitions.count; i++)
            add_if_found(&doc, help_entry_of(rt, names->definitions.items[i]), words);
    }
    if (doc.blocks.count == 0) {
        const char *foreign = cure_for_foreign_name(words);
        doc = document_new(rt);
        SAY(&doc, "help.not_found", "No help mentions \"{words}\". {cure}", {"words", sought},
            {"cure", value_string(foreign ? translate(rt, foreign) : cure_for_unknown(rt, words))});
    } else {
        document_close(&doc);
    }
    return document_finish(&doc);
}

static void add_group(Document *doc, const BuiltinGroup *group) {
    open_heading(doc, value_string(translate(doc->rt, group->title)));
    for (size_t i = 0; i < group->count; i++)
        add_row(doc, group->builtins[i].named.name, GROUP_COLUMN,
                first_line(doc->rt, translate(doc->rt, group->builtins[i].help)));
    document_close(doc);
}

static void add_topics(Document *doc, const char *words) {
    for (size_t table = 0; table < COUNT_OF(topic_tables); table++)
        for (const Topic *topic = topic_tables[table]; topic->words; topic++) {
            if (!leads_to(doc->rt, topic->words, words) && !leads_to(doc->rt, translate(doc->rt, topic->words), words))
                continue;
            add_entry(doc, entry_of_topic(doc->rt, topic));
            document_close(doc);
        }
}

Value help_about(Runtime *rt, const char *words) {
    Document doc = document_new(rt);
    const Definition *definition = environment_find(environment_of(rt), TIER_USER, words);
    if (definition) {
        add_entry(&doc, help_entry_of(rt, definition));
        if (definition->kind == DEFINITION_GAME)
            SAY(&doc, "help.rules", "Its rules: source {name}", {"name", value_string(words)});
        document_close(&doc);
    }
    add_topics(&doc, words);
    for (size_t index = 0; session_builtin_group(index); index++) {
        const BuiltinGroup *group = session_builtin_group(index);
        if (strcmp(group->title, words) == 0 || strcmp(translate(rt, group->title), words) == 0) add_group(&doc, group);
    }
    return doc.blocks.count > 0 ? document_finish(&doc) : search(rt, words);
}

/* The terms of the theory are listed in the reader's language, and the keywords as they are typed. */
static void add_topic_names(Document *doc, const char *title, const Topic *topics) {
    Buffer names = buffer_in_scratch(doc->rt);
    for (const Topic *topic = topics; topic->words; topic++) {
        const char *words = topics == help_terms ? translate(doc->rt, topic->words) : topic->words;
        buffer_printf(&names, "%s%s", names.size > 0 ? " " : "", first_word(doc->rt, words));
    }
    add_row(doc, title, GROUP_COLUMN, buffer_text(&names));
}

Value help_overview(Runtime *rt) {
    static const char *const examples[][2] = {
        {"nim(8, 11) + kayles(7)", TRANSLATABLE("a position: at a terminal, its value and a winning move")},
        {"winning nim(3, 4, 5)", TRANSLATABLE("a question about one; the same as winning(nim(3, 4, 5))")},
        {"[value(kayles(n)) for n in 0..9]", TRANSLATABLE("many at once")},
        {"game g { pile n; move take 1, 3 }", TRANSLATABLE("a game of your own")},
        {"games", TRANSLATABLE("the library")},
        {"help take", TRANSLATABLE("help on a name, or a search for a word")},
    };
    Document doc = document_new(rt);
    open_heading(&doc, SENTENCE(rt, "help.things", "Things to type"));
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        add_row(&doc, examples[i][0], EXAMPLE_COLUMN, translate(rt, examples[i][1]));
    document_close(&doc);
    open_heading(&doc, SENTENCE(rt, "help.names", "Names to ask `help` about"));
    add_topic_names(&doc, translate(rt, "language"), help_topics);
    add_topic_names(&doc, translate(rt, "terms"), help_terms);
    for (size_t index = 0; session_builtin_group(index); index++) {
        const BuiltinGroup *group = session_builtin_group(index);
        Buffer names = buffer_in_scratch(rt);
        for (size_t i = 0; i < group->count; i++)
            buffer_printf(&names, "%s%s", i > 0 ? " " : "", group->builtins[i].named.name);
        add_row(&doc, translate(rt, group->title), GROUP_COLUMN, buffer_text(&names));
    }
    document_close(&doc);
    return document_finish(&doc);
}

/* A library file's first line is a comment that names its family. */
static Value family_title(Runtime *rt, const Source *source) {
    return source->in_library ? value_string(translate(rt, first_line(rt, source->text + strspn(source->text, "# "))))
                              : SENTENCE(rt, "help.your_games", "Your games");
}

static void add_games(Document *doc, Tier tier) {
    Runtime *rt = doc->rt;
    const Names *names = &environment_of(rt)->tiers[tier];
    const Source *family = NULL;
    for (size_t i = 0; i < names->definitions.count; i++) {
        const Definition *definition = names->definitions.items[i];
        const char *help = first_line(rt, help_comment(rt, definition));
        if (!definition->game && (tier != TIER_LIBRARY || !help[0])) continue;
        if (!family || (tier == TIER_LIBRARY && family != definition->span.source)) {
            if (family) document_close(doc);
            family = definition->span.source;
            open_heading(doc, family_title(rt, family));
        }
        add_row(doc, definition->game ? game_name(rt, definition->game) : help_entry_of(rt, definition).usage,
                NAME_COLUMN, help[0] ? help : game_usage(rt, definition->game));
    }
    if (family) document_close(doc);
}

Value help_games(Runtime *rt) {
    Document doc = document_new(rt);
    add_games(&doc, TIER_USER);
    add_games(&doc, TIER_LIBRARY);
    if (doc.blocks.count == 0) {
        SAY(&doc, "help.no_games",
            "There are no games yet. Define one like this: game nim {{ pile n; move take any }}");
    } else {
        document_break(&doc);
        SAY(&doc, "help.games_footer", "`help NAME` gives an example position, and `source NAME` the rules.");
    }
    return document_finish(&doc);
}

const char *help_source(Runtime *rt, const char *name) {
    const Definition *definition = environment_find(environment_of(rt), TIER_USER, name);
    if (!definition) raise_error(rt, "unknown name `%s`\n%s", name, cure_for_unknown(rt, name));
    if (definition->builtin) raise_error(rt, "`%s` is built in, so it has no source\nTry: help %s", name, name);
    Span help = span_help_comment(definition->span);
    return span_text(rt, help.begin < help.end ? span_join(help, definition->span) : definition->span);
}
