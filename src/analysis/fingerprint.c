/* The digest is of a description in which each definition is known by the order in which it was first met. */
#include "analysis/fingerprint.h"

#include <inttypes.h>
#include <string.h>

#include "base/keytable.h"
#include "syntax/source.h"
#include "syntax/tokens.h"
#include "value/collection.h"
#include "value/print.h"
#include "vm/game.h"

typedef struct Fingerprint {
    Runtime *rt;
    Buffer text;
    /* The definitions that have been met, and their numbers by address. */
    VECTOR(const Definition *) definitions;
    KeyTable numbers;
    size_t game_count;
    /* Games and functions print, and sort, by their names. */
    bool names_matter, is_lasting;
} Fingerprint;

/* The size comes first, so that no two runs of words give the same bytes. */
static void add_word(Fingerprint *print, const char *word, size_t size) {
    buffer_printf(&print->text, " %zu:", size);
    buffer_add_bytes(&print->text, word, size);
}

static void add_name(Fingerprint *print, const char *name) { add_word(print, name, strlen(name)); }

static void add_builtin(Fingerprint *print, const Builtin *builtin) {
    const char *name = builtin->named.name;
    buffer_add(&print->text, " builtin");
    add_name(print, name);
    print->names_matter |= strcmp(name, "str") == 0;
    print->is_lasting &= !(builtin->flags & (BUILTIN_QUERY | BUILTIN_VARIABLE)) && strcmp(name, "read") != 0;
}

static void add_mention(Fingerprint *print, const Definition *definition) {
    if (definition->builtin) {
        add_builtin(print, definition->builtin);
        return;
    }
    uintptr_t address = (uintptr_t)definition;
    uint32_t number = keytable_add(print->rt, &print->numbers, &address, sizeof address);
    if (number == print->definitions.count) arena_push(&print->rt->scratch, &print->definitions, definition);
    buffer_printf(&print->text, " #%u", number);
}

static void add_value(Fingerprint *print, Value value);

static void add_game(Fingerprint *print, const Game *game) {
    add_mention(print, game_def(game)->definition);
    for (uint32_t i = 0; i < game->layout->parameter_count; i++) add_value(print, game->parameters[i]);
    for (uint32_t i = 0; i < game->layout->field_count; i++)
        if (game_ignores(game, i)) buffer_printf(&print->text, " ignores %u", i);
    buffer_add(&print->text, game->rules->one_item ? " one item;" : ";");
}

static void add_part(Fingerprint *print, Part part) {
    add_game(print, part.game);
    for (uint32_t i = 0; i < part.game->layout->field_count; i++)
        if (!game_ignores(part.game, i)) add_value(print, part.fields[i]);
}

static void add_value(Fingerprint *print, Value value) {
    Buffer *text = &print->text;
    budget_spend(print->rt, 1);
    nesting_enter(print->rt);
    switch (value.kind) {
    case VALUE_INTEGER:
    case VALUE_TRUTH:
    case VALUE_BOARD:
    case VALUE_GRAPH:
    case VALUE_FORM:
        buffer_add(text, " value");
        add_name(print, print_whole(print->rt, value));
        break;
    case VALUE_TEXT:
        buffer_add(text, " text");
        add_word(print, value.text, value.count);
        break;
    case VALUE_RANGE:
        buffer_printf(text, " range %" PRId64 " %" PRId64 " %" PRId64, value.range->first, value.range->step,
                      value.range->count);
        break;
    case VALUE_TUPLE:
    case VALUE_LIST:
    case VALUE_SET:
        buffer_printf(text, " %s %u",
                      value.kind == VALUE_TUPLE  ? "tuple"
                      : value.kind == VALUE_LIST ? "list"
                                                 : "set",
                      value.count);
        for (uint32_t i = 0; i < value.count; i++) add_value(print, value.items[i]);
        break;
    case VALUE_GAME:
        buffer_add(text, " game");
        add_game(print, value.game);
        break;
    case VALUE_POSITION:
        buffer_printf(text, " position %u %d", value.count, value.misere);
        for (uint32_t i = 0; i < value.count; i++) add_part(print, value.parts[i]);
        break;
    case VALUE_FAMILY:
    case VALUE_FUNCTION:
        print->names_matter = true;
        add_mention(print, (const Definition *)value.named);
        break;
    case VALUE_BUILTIN: add_builtin(print, (const Builtin *)value.named); break;
    default: print->is_lasting = false;
    }
    nesting_leave(print->rt);
}

static const Definition *mentioned_at(const Definition *definition, Span span) {
    const References *references = &definition->references;
    for (size_t i = 0; i < references->count; i++)
        if (references->items[i].span.begin == span.begin && references->items[i].span.end == span.end)
            return references->items[i].definition;
    return NULL;
}

static bool is_separator(const Token *token) { return token->kind == TOKEN_END || token->kind == TOKEN_SEMICOLON; }

/* A separator beside a brace, or beside another, is only layout. */
static bool is_layout(const Token *token, const Token *first, const Token *end) {
    return is_separator(token) && (token == first || token + 1 == end || token[-1].kind == TOKEN_OPEN_BRACE ||
                                   is_separator(token + 1) || token[1].kind == TOKEN_CLOSE_BRACE);
}

static void add_tokens(Fingerprint *print, const Definition *definition) {
    Runtime *rt = print->rt;
    ErrorList errors = {.arena = &rt->scratch};
    Tokens tokens = tokens_in(rt, definition->span, &errors).tokens;
    print->is_lasting &= errors.count == 0;
    for (const Token *token = tokens.items, *end = token + tokens.count; token < end; token++) {
        if (is_layout(token, tokens.items, end)) continue;
        const Definition *mentioned = token->kind == TOKEN_NAME ? mentioned_at(definition, token->span) : NULL;
        budget_spend(rt, 1 + definition->references.count / 16);
        if (token == tokens.items + 1 && token->kind == TOKEN_NAME)
            add_mention(print, definition);
        else if (mentioned)
            add_mention(print, mentioned);
        else if (is_separator(token))
            buffer_add(&print->text, " ;");
        else
            add_word(print, token->span.source->text + token->span.begin, token->span.end - token->span.begin);
        bool is_called = token + 1 < end && token[1].kind == TOKEN_OPEN_PAREN;
        print->names_matter |= mentioned && mentioned->kind == DEFINITION_FUNCTION && !is_called;
    }
    /* This has any that are not a token of their own. */
    for (size_t i = 0; i < definition->references.count; i++)
        add_mention(print, definition->references.items[i].definition);
}

static void add_definitions(Fingerprint *print) {
    for (size_t i = 0; i < print->definitions.count && print->is_lasting; i++) {
        const Definition *definition = print->definitions.items[i];
        buffer_add(&print->text, "\n");
        print->game_count += definition->kind == DEFINITION_GAME;
        if (definition->kind == DEFINITION_GAME || definition->kind == DEFINITION_FUNCTION)
            add_tokens(print, definition);
        else
            add_value(print, definition->value);
    }
    if (!print->names_matter && print->game_count == 1) return;
    /* Two definitions of one name sort in the order that they were made. */
    for (size_t i = 0; i < print->definitions.count; i++) {
        const Named *named = &print->definitions.items[i]->named;
        add_name(print, named->name);
        budget_spend(print->rt, i);
        for (size_t j = 0; j < i; j++)
            if (strcmp(named->name, print->definitions.items[j]->named.name) == 0)
                buffer_add(&print->text, named->serial < print->definitions.items[j]->named.serial ? "<" : ">");
    }
}

bool fingerprint_of_part(Runtime *rt, const char *purpose, Part part, Digest *digest) {
    size_t mark = arena_mark(&rt->scratch);
    Fingerprint print = {rt, buffer_in_scratch(rt), .is_lasting = true};
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, keytable_cleanup, &print.numbers);
    add_name(&print, purpose);
    if (part.fields)
        add_part(&print, part);
    else
        add_game(&print, part.game);
    add_definitions(&print);
    *digest = digest_of(print.text.data, print.text.size);
    cleanup_pop(rt, &cleanup);
    keytable_free(rt, &print.numbers);
    arena_release(&rt->scratch, mark);
    return print.is_lasting;
}

bool fingerprint_of_game(Runtime *rt, const char *purpose, const Game *game, Digest *digest) {
    return fingerprint_of_part(rt, purpose, (Part){game, NULL}, digest);
}
