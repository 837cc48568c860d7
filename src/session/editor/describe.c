/* The usage and help of a word. Those of a text's own names come from its tokens, since it need not compile. */
#include <string.h>

#include "base/buffer.h"
#include "session/editor/meanings.h"
#include "session/help.h"

static const char *excerpt(const Scopes *scopes, TokenRange tokens) {
    return span_excerpt(scopes->rt, scopes_span(scopes, tokens));
}

/* The name, and any parameters. */
static const char *heading_of(const Declaration *top) {
    bool has_parameters = top + 1 < declaration_end(top) && top[1].kind == GRUNDY_WORD_PARAMETER;
    return excerpt(top->scopes, (TokenRange){top->name, has_parameters ? top[1].tokens.end : top->name + 1});
}

/* Without any `unordered` or `solid`. The range is empty if it has none. */
static TokenRange default_of(const Declaration *field) {
    const Scopes *scopes = field->scopes;
    TokenRange value = field->tokens;
    while (value.begin < value.end && scopes_kind(scopes, value.begin++) != TOKEN_ASSIGN) continue;
    while (value.end > value.begin + 1 && scopes_kind(scopes, value.end - 1) == TOKEN_NAME &&
           token_ends_operand(scopes_kind(scopes, value.end - 2)))
        value.end--;
    return value;
}

/* As `help` has it: the fields that unnamed arguments fill, and then those with defaults. */
static const char *game_usage(Runtime *rt, const Declaration *game) {
    Buffer usage = buffer_in_scratch(rt);
    buffer_printf(&usage, "%s(", heading_of(game));
    const char *separator = "";
    for (int has_default = 0; has_default < 2; has_default++)
        for (const Declaration *field = game + 1; field < declaration_end(game); field++) {
            if (field->kind != GRUNDY_WORD_FIELD) continue;
            TokenRange value = default_of(field);
            if ((value.begin < value.end) != has_default) continue;
            buffer_printf(&usage, "%s%s", separator, declaration_name(field));
            if (has_default) buffer_printf(&usage, " = %s", excerpt(game->scopes, value));
            separator = ", ";
        }
    buffer_add(&usage, ")");
    return buffer_text(&usage);
}

static const char *usage_of(Runtime *rt, const Declaration *declaration) {
    const Scopes *scopes = declaration->scopes;
    const char *whole = excerpt(scopes, declaration->tokens);
    if (declaration->kind == GRUNDY_WORD_GAME) return game_usage(rt, declaration);
    if (declaration->kind == GRUNDY_WORD_FUNCTION) {
        bool takes_nothing = scopes_kind_near(scopes, declaration->name, 2) == TOKEN_CLOSE_PAREN;
        return scratch_printf(rt, "%s%s", heading_of(declaration), takes_nothing ? "()" : "");
    }
    if (declaration->kind != GRUNDY_WORD_FIELD) return whole;
    return scratch_printf(rt, "%s %s", token_name(scopes_kind(scopes, scopes->settings[declaration->name].statement)),
                          whole);
}

static const char *help_of(Runtime *rt, const Declaration *declaration) {
    const Scopes *scopes = declaration->scopes;
    const TokenSetting *setting = &scopes->settings[declaration->name];
    if (declaration->kind == GRUNDY_WORD_LOCAL) return "";
    const char *comment = span_help_text(rt, scopes->tokens[setting->statement].span);
    if (declaration->rank == 0 || (comment[0] && declaration->kind != GRUNDY_WORD_PARAMETER)) return comment;
    if (scopes_kind(scopes, setting->top + 1) != TOKEN_NAME) return "";
    const char *owner = span_text(rt, scopes->tokens[setting->top + 1].span);
    switch (declaration->kind) {
    case GRUNDY_WORD_PARAMETER: return message_printf(rt, "A parameter of `%s`.", owner);
    case GRUNDY_WORD_FIELD: return message_printf(rt, "A field of `%s`.", owner);
    case GRUNDY_WORD_MOVE: return message_printf(rt, "A move of `%s`.", owner);
    default: return message_printf(rt, "A constant of `%s`.", owner);
    }
}

/* The code of an example gains backquotes, so that a host has one way to tell code from prose. */
static const char *with_quoted_examples(Runtime *rt, const char *help) {
    const char *labels[] = {translate(rt, "Example: "), translate(rt, "Then try: "), "Example: "};
    Buffer out = buffer_in_scratch(rt);
    for (size_t size; *help; help += size + (help[size] == '\n')) {
        size = strcspn(help, "\n");
        size_t prose = size;
        for (size_t i = 0; i < COUNT_OF(labels); i++)
            if (strncmp(help, labels[i], strlen(labels[i])) == 0 && !memchr(help, '`', size)) prose = strlen(labels[i]);
        buffer_printf(&out, "%s%.*s", out.size > 0 ? "\n" : "", (int)prose, help);
        if (prose < size) buffer_printf(&out, "`%.*s`", (int)(size - prose), help + prose);
    }
    return buffer_text(&out);
}

GrundyWord meaning_describe(Runtime *rt, Meaning meaning) {
    HelpEntry entry = {"", "", ""};
    const Declaration *declaration = meaning.declaration;
    if (declaration)
        entry = (HelpEntry){declaration_name(declaration), usage_of(rt, declaration), help_of(rt, declaration)};
    if (meaning.definition) entry = help_entry_of(rt, meaning.definition);
    if (meaning.keyword) entry = help_entry_of_keyword(rt, meaning.keyword);
    return (GrundyWord){meaning.kind, .name = meaning.keyword ? meaning.keyword : entry.name, .usage = entry.usage,
                        .help = with_quoted_examples(rt, entry.help)};
}

const char *grundy_word_kind_name(GrundyWordKind kind) {
    static const char *const names[] = {"keyword",  "number",   "text",  "comment",   "help",  "builtin", "game",
                                        "function", "constant", "field", "parameter", "local", "move",    "file"};
    static_assert(COUNT_OF(names) == GRUNDY_WORD_FILE + 1, "each kind has a name");
    return (size_t)kind < COUNT_OF(names) ? names[kind] : "";
}
