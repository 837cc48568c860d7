/* Completion. A letter is first put in at the cursor, so that there is a name there whose setting can be read, unless
 * the cursor is in a comment, a text or a number. */
#include <string.h>

#include "base/buffer.h"
#include "session/editor/meanings.h"

typedef struct Suggester {
    Inquiry *inquiry;
    const Scopes *scopes;
    /* The name at the cursor, and what has been typed of it. */
    uint32_t token;
    GrundyRange typed;
} Suggester;

/* A name that has been offered hides any later one. */
static void offer(const Suggester *suggester, Meaning meaning) {
    Inquiry *inquiry = suggester->inquiry;
    size_t mark = arena_mark(&inquiry->rt->scratch);
    GrundyWord word = meaning_describe(inquiry->rt, meaning);
    word.range = suggester->typed;
    uint32_t count = keytable_count(&inquiry->suggested);
    if (keytable_add(inquiry->rt, &inquiry->suggested, word.name, strlen(word.name)) == count)
        inquiry->visit(inquiry->data, &word);
    arena_release(&inquiry->rt->scratch, mark);
}

static void offer_keywords(const Suggester *suggester, const char *words) {
    for (size_t size; *(words += strspn(words, " ")); words += size) {
        size = strcspn(words, " ");
        const char *word = arena_string(&suggester->inquiry->rt->scratch, words, size);
        offer(suggester, (Meaning){GRUNDY_WORD_KEYWORD, .keyword = word});
    }
}

static void offer_fields(const Suggester *suggester, const Declaration *first, const Declaration *end) {
    for (; first != end; first++)
        if (first->kind == GRUNDY_WORD_FIELD) offer(suggester, meaning_of_declaration(first));
}

/* Where the text does not say which game stands before the dot, it is likely to be one of its own. */
static void offer_members(const Suggester *suggester) {
    const Scopes *scopes = suggester->scopes;
    const Declaration *game = game_of_field(suggester->inquiry, suggester->token);
    if (game)
        offer_fields(suggester, game, declaration_end(game));
    else if (scopes->declarations.count > 0)
        offer_fields(suggester, scopes->declarations.items, scopes->declarations.items + scopes->declarations.count);
}

static void offer_inner_names(const Suggester *suggester) {
    const Scopes *scopes = suggester->scopes;
    TokenRange numbers = scopes->settings[suggester->token].declarations;
    uint32_t highest = 0;
    for (uint32_t i = numbers.begin; i < numbers.end; i++)
        if (scopes->declarations.items[i].rank > highest) highest = scopes->declarations.items[i].rank;
    for (uint32_t rank = highest; rank > 0; rank--)
        for (uint32_t i = numbers.end; i-- > numbers.begin;) {
            const Declaration *declaration = &scopes->declarations.items[i];
            budget_spend(scopes->rt, 1);
            if (declaration->rank == rank && declaration_is_seen_from(declaration, suggester->token))
                offer(suggester, meaning_of_declaration(declaration));
        }
}

static void offer_top_level(const Suggester *suggester, const TopNames *top) {
    for (size_t i = 0; i < top->declarations.count; i++)
        offer(suggester, meaning_of_declaration(top->declarations.items[i]));
}

static void offer_names(const Suggester *suggester) {
    const Inquiry *inquiry = suggester->inquiry;
    bool in_move = scopes_in_move(suggester->scopes, suggester->token);
    offer_inner_names(suggester);
    offer_top_level(suggester, &inquiry->own);
    offer_top_level(suggester, &inquiry->used);
    for (size_t tier = 0; tier < TIER_COUNT; tier++) {
        const Names *names = &inquiry->rt->session->environment.tiers[tier];
        for (size_t i = 0; i < names->definitions.count; i++) {
            const Builtin *builtin = names->definitions.items[i]->builtin;
            bool is_refused = in_move ? builtin && builtin->flags & BUILTIN_QUERY : builtin_is(builtin, BUILTIN_MOVER);
            if (!is_refused) offer(suggester, meaning_of_definition(names->definitions.items[i]));
        }
    }
}

/* The words that may follow an operand in a statement that starts with this kind of token, apart from operators. */
static const char *suffixes_of(int first) {
    switch (first) {
    case TOKEN_TAKE: return "from as";
    case TOKEN_SPLIT: return "as";
    case TOKEN_STEP: return "by as";
    case TOKEN_SLIDE: return "by upto as";
    case TOKEN_REPLACE: return "with rotated mirrored as";
    case TOKEN_CHECK: return "as worth";
    default: return "";
    }
}

static void offer_after_operand(const Suggester *suggester) {
    const Scopes *scopes = suggester->scopes;
    uint32_t token = suggester->token;
    if (scopes_is_bare(scopes, token)) {
        offer_keywords(suggester, suffixes_of(scopes_kind(scopes, scopes_action(scopes, token))));
        if (scopes_in_fields(scopes, token))
            offer_keywords(suggester, "unordered solid");
        else if (scopes_in_game(scopes, token))
            offer_keywords(suggester, scopes_in_move(scopes, token) ? "when leaving" : "when");
    }
    offer_keywords(suggester, "and or xor not in by for if then else");
}

static void offer_what_fits(const Suggester *suggester) {
    const Scopes *scopes = suggester->scopes;
    uint32_t token = suggester->token;
    int before = scopes_kind_near(scopes, token, -1);
    bool starts_action = token == scopes_action(scopes, token);
    if (scopes->settings[token].declares != NO_TOKEN) return;
    if (before == TOKEN_DOT) {
        offer_members(suggester);
    } else if (starts_action && scopes_in_move(scopes, token)) {
        offer_keywords(suggester, "take split step slide replace remove cut choose require become let if else for");
        offer_inner_names(suggester);
    } else if (starts_action && scopes_in_game(scopes, token)) {
        offer_keywords(suggester, "move pile piles token tokens board graph var let end win lose draw misere");
    } else if (token_ends_operand(before)) {
        offer_after_operand(suggester);
    } else {
        if (starts_action) offer_keywords(suggester, "game def let use check for");
        if (before == TOKEN_TAKE) offer_keywords(suggester, "any all");
        if (before == TOKEN_SPLIT) offer_keywords(suggester, "into");
        offer_names(suggester);
        offer_keywords(suggester, "if not true false");
    }
}

static void suggest(Runtime *rt, void *data) {
    Inquiry *inquiry = data;
    Text text = inquiry->text;
    const Source *source = source_new(&rt->scratch, text.name, text.bytes, text.size);
    Places places = places_of(&rt->scratch, source, text.bytes, text.size);
    uint32_t cursor = places_offset(&places, inquiry->place);
    text.bytes = scratch_printf(rt, "%.*s_%s", (int)cursor, source->text, source->text + cursor);
    text.size = source->size + 1;
    const Scopes *scopes = inquiry_scopes_of(rt, text);
    uint32_t token = scopes_token_at(scopes, cursor);
    if (scopes_kind(scopes, token) != TOKEN_NAME || scopes->tokens[token].span.end == cursor) return;
    inquiry_begin(inquiry, scopes);
    Span typed = {source, scopes->tokens[token].span.begin, cursor};
    offer_what_fits(&(Suggester){inquiry, scopes, token, places_range(&places, typed)});
}

void grundy_suggest(Grundy *grundy, const char *name, const char *text, size_t size, GrundyPlace place,
                    GrundyWordVisit *visit, void *data) {
    inquiry_run(grundy, &(Inquiry){.text = {name, text, size, 1, 0}, place, visit, data}, suggest);
}
