/* `guess`: gathers the data of a game or a box, and reports the law that was found for them (theory/laws/laws.h). The
 * first words call it a conjecture, and the last say how far it was tested. */
#include <math.h>
#include <string.h>

#include "report/document.h"
#include "report/sequence.h"
#include "report/typical_position.h"
#include "report/words.h"
#include "solve/p_positions.h"
#include "solve/solver.h"
#include "theory/laws/laws.h"
#include "value/collection.h"
#include "value/print.h"
#include "vm/construct.h"

enum {
    /* With no limit given: the piles that are always examined, the most, and the steps that those between may take. */
    LEAST_PILES = 32,
    USUAL_PILES = 1 << 10,
    USUAL_STEPS = 1 << 25,
    USUAL_BOX = 1 << 12,
    LARGEST_BOX = 1 << 22,
};

/* The report */

static Value law_words(Runtime *rt, LawKind kind) {
    switch (kind) {
    case LAW_PERIOD: return SENTENCE(rt, "law.period", "a period");
    case LAW_LINEAR: return SENTENCE(rt, "law.linear", "a linear recurrence");
    case LAW_DIGITS: return SENTENCE(rt, "law.digits", "a recurrence on digits");
    case LAW_BEATTY: return SENTENCE(rt, "law.beatty", "a Beatty sequence");
    default: return SENTENCE(rt, "law.nim_sum", "a nim-sum");
    }
}

static Value report_no_law(Document *doc, Law law, size_t examined) {
    static const char *const omitted[] = {"law", "formula", "predicts", "fitted", "tested"};
    Runtime *rt = doc->rt;
    if (law.lacks_evidence) SAY(doc, "guess.too_few", "There is too little here to test a law on.");
    document_close(doc);
    Value report = DOCUMENT_REPORT(doc, "guess", {"found", value_truth(false)}, {"proved", value_truth(false)},
                                   {"examined", phrase_count(examined)});
    for (size_t i = 0; i < COUNT_OF(omitted); i++)
        report = report_omitting(
            rt, report, omitted[i],
            message_printf(rt, "no law was found, so there is no `.%s`\nTest `.found` first.", omitted[i]));
    return report;
}

/* Opens the report, and returns the formula. */
static Value open_law(Document *doc, Value title, Law law, const char *parameters) {
    Runtime *rt = doc->rt;
    ReportField named = {"subject", title}, words = {"law", law_words(rt, law.kind)};
    Value formula = value_string(scratch_printf(rt, "def g(%s) = %s", parameters, law.body));
    document_open(doc, SECTION_DETAIL,
                  law.is_of_outcomes ? SENTENCE(rt, "guess.of_outcomes",
                                                "{subject}: a conjecture for the P-positions, by {law}", named, words)
                                     : SENTENCE(rt, "guess.found", "{subject}: a conjecture, by {law}", named, words));
    document_add(doc, formula);
    return formula;
}

static Value finish_law(Document *doc, Law law, Value formula, size_t examined) {
    static const char *const names[] = {[LAW_PERIOD] = "period",
                                        [LAW_LINEAR] = "linear recurrence",
                                        [LAW_DIGITS] = "digit recurrence",
                                        [LAW_BEATTY] = "Beatty sequence",
                                        [LAW_NIM_SUM] = "nim-sum"};
    document_close(doc);
    return DOCUMENT_REPORT(doc, "guess", {"found", value_truth(true)}, {"proved", value_truth(false)},
                           {"examined", phrase_count(examined)}, {"law", value_string(names[law.kind])},
                           {"formula", formula}, {"predicts", value_string(law.is_of_outcomes ? "outcome" : "value")},
                           {"fitted", phrase_count(law.fitted)}, {"tested", phrase_count(examined - law.fitted)});
}

/* Sequences */

/* The game is NULL unless the terms are the values of its piles. */
static Value guess_sequence(Runtime *rt, const NamedSequence *sequence, PileGame piles) {
    const SequenceTerms *terms = &sequence->terms;
    Law law = law_of_sequence(rt, terms);
    Document doc = document_new(rt);
    ReportField subject = {"subject", sequence->title};
    if (law.kind == LAW_NONE) {
        document_open(&doc, SECTION_DETAIL,
                      PLURAL(rt, "guess.none_in_terms", "{subject}: no law found in {count} term",
                             "{subject}: no law found in {count} terms", {"count", phrase_count(terms->count)},
                             subject));
        if (piles.game)
            SAY(&doc, "guess.look_further", "To look further: guess({subject}, {limit})", subject,
                {"limit", phrase_count(4 * terms->count)});
        return report_no_law(&doc, law, terms->count);
    }
    Value formula = open_law(&doc, sequence->title, law, "n");
    int64_t split = terms->first + (int64_t)law.fitted;
    SAY(&doc, "guess.tested_on_terms",
        "Not proved: it was fitted to n = {first} to {fitted}, then held for n = {next} to {last}, and may fail "
        "beyond.",
        {"first", value_integer(terms->first)}, {"fitted", value_integer(split - 1)}, {"next", value_integer(split)},
        {"last", value_integer(terms->first + (int64_t)(terms->count - 1))});
    if (piles.game && law.kind == LAW_PERIOD && periodic_may_be_proved(rt, piles))
        SAY(&doc, "guess.try_period", "`period({subject})` may prove it.", subject);
    if (sequence->is_all_lost)
        SAY(&doc, "guess.all_lost",
            "The terms are the positions' values. For a law of P-positions, give the corner of a box: "
            "guess(wythoff(99, 99))");
    return finish_law(&doc, law, formula, terms->count);
}

Value report_guess_of_sequence(Runtime *rt, const NamedSequence *sequence) {
    return guess_sequence(rt, sequence, (PileGame){0});
}

typedef struct PileValues {
    PileGame piles;
    Value *values;
    size_t count, wanted;
} PileValues;

static void solve_piles(Runtime *rt, void *data) {
    for (PileValues *found = data; found->count < found->wanted; found->count++) {
        size_t mark = arena_mark(&rt->scratch);
        budget_spend(rt, 1);
        Value value = found->values[found->count] =
            value_or_outcome(rt, pile_game_position(rt, found->piles, (int64_t)found->count));
        if (!value_uses_memory(value)) arena_release(&rt->scratch, mark);
    }
}

Value report_guess_of_piles(Runtime *rt, PileGame piles, int64_t last) {
    uint64_t most = last == NO_PILE_LIMIT ? USUAL_PILES : (uint64_t)last + 1;
    PileValues found = {piles, collection_new_items(rt, most), 0, last == NO_PILE_LIMIT ? LEAST_PILES : (size_t)most};
    solve_piles(rt, &found);
    found.wanted = (size_t)most;
    runtime_try_briefly(rt, USUAL_STEPS, solve_piles, &found);
    NamedSequence sequence = {pile_game_name(rt, piles), "n", sequence_terms(rt, found.values, found.count, 0), false};
    return guess_sequence(rt, &sequence, piles);
}

/* Boxes */

typedef VECTOR(int64_t) BoxNumbers;

/* The numbers of some positions, one after another. The names and the parts are filled in only for the corner. */
typedef struct BoxColumns {
    BoxNumbers numbers;
    VECTOR(const char *) names;
    VECTOR(uint32_t) parts;
    bool is_corner;
} BoxColumns;

static void add_numbers(Runtime *rt, BoxColumns *columns, Value value, const char *name, uint32_t part) {
    if (value.kind == VALUE_INTEGER) {
        arena_push(&rt->scratch, &columns->numbers, value.integer);
        if (!columns->is_corner) return;
        arena_push(&rt->scratch, &columns->names, name);
        arena_push(&rt->scratch, &columns->parts, part);
        return;
    }
    if (!is_sequence(value))
        raise_error(rt,
                    "`guess` needs tokens with coordinates, but one is at %s\n"
                    "Give it a sequence instead, as in guess(value(...) for n in 1..100).",
                    print_brief(rt, value));
    for (int64_t i = 0; i < sequence_count(value); i++)
        add_numbers(rt, columns, sequence_item(value, i),
                    !columns->is_corner                             ? NULL
                    : value.kind == VALUE_TUPLE && value.count <= 3 ? scratch_printf(rt, "%s_%c", name, "xyz"[i])
                                                                    : scratch_printf(rt, "%s%zu", name, (size_t)i),
                    part);
}

static void add_position(Runtime *rt, BoxColumns *columns, Value position) {
    for (uint32_t part = 0; part < position.count; part++) {
        const Layout *layout = position.parts[part].game->layout;
        for (uint32_t i = 0; i < layout->field_count; i++)
            if (layout->fields[i].kind == FIELD_PILE || layout->fields[i].kind == FIELD_TOKEN)
                add_numbers(rt, columns, position.parts[part].fields[i], layout->fields[i].name, part);
    }
}

/* The fields' own names serve, unless two are the same or one would hide a name that a formula uses. */
static const char *name_columns(Runtime *rt, BoxColumns *corner) {
    static const char *const taken[] = {"g", "min", "abs", "isqrt", "sorted"};
    const char **names = corner->names.items;
    bool clash = false;
    for (size_t i = 0; i < corner->names.count; i++) {
        budget_spend(rt, i);
        for (size_t j = 0; j < i; j++) clash |= strcmp(names[i], names[j]) == 0;
        for (size_t j = 0; j < COUNT_OF(taken); j++) clash |= strcmp(names[i], taken[j]) == 0;
    }
    Buffer out = buffer_in_scratch(rt);
    for (size_t i = 0; i < corner->names.count; i++) {
        if (clash) names[i] = scratch_printf(rt, "n%zu", i);
        buffer_printf(&out, "%s%s", i > 0 ? ", " : "", names[i]);
    }
    return buffer_text(&out);
}

/* The positions to fit to, or those to test on. */
typedef struct BoxShare {
    BoxColumns columns;
    BoxNumbers values, is_lost;
} BoxShare;

typedef struct BoxStudy {
    Value corner;
    BoxColumns far;
    BoxShare shares[2];
    bool has_values;
} BoxStudy;

/* A law is fitted to the positions whose numbers are all within three quarters of the corner's. */
static void study_position(Runtime *rt, Value position, void *data) {
    BoxStudy *study = data;
    size_t mark = arena_mark(&rt->scratch), width = study->far.numbers.count;
    Value value = study->has_values ? solver_shown_value(rt, position) : value_none();
    study->has_values = value.kind == VALUE_INTEGER;
    bool is_lost = study->has_values ? value.integer == 0 : solver_outcome(rt, position) == OUTCOME_P;
    arena_release(&rt->scratch, mark);
    BoxNumbers *numbers = &study->shares[0].columns.numbers;
    size_t first = numbers->count;
    add_position(rt, &study->shares[0].columns, position);
    bool is_outer = false;
    for (size_t i = 0; i < width; i++)
        is_outer |= numbers->items[first + i] > study->far.numbers.items[i] - study->far.numbers.items[i] / 4;
    BoxShare *share = &study->shares[is_outer];
    if (is_outer) {
        numbers->count = first;
        add_position(rt, &share->columns, position);
    }
    arena_push(&rt->scratch, &share->values, value.integer);
    arena_push(&rt->scratch, &share->is_lost, is_lost);
    if (study->shares[0].values.count + study->shares[1].values.count > LARGEST_BOX)
        raise_limit(rt,
                    "the box of %s has more than %d positions, which is too many for `guess`\nTry a smaller position.",
                    print_brief(rt, study->corner), LARGEST_BOX);
}

static const int64_t *joined(Runtime *rt, BoxNumbers first, BoxNumbers second) {
    for (size_t i = 0; i < second.count; i++) arena_push(&rt->scratch, &first, second.items[i]);
    return first.items;
}

/* A box of one number, with none missing, is a sequence. */
static bool as_sequence(Runtime *rt, const BoxData *box, SequenceTerms *terms) {
    if (box->width != 1 || !box->values || box->count == 0) return false;
    Value *values = collection_new_items(rt, box->count);
    for (size_t i = 0; i < box->count; i++) {
        if (box->numbers[i] != box->numbers[0] + (int64_t)i) return false;
        values[i] = value_integer(box->values[i]);
    }
    *terms = sequence_terms(rt, values, box->count, box->numbers[0]);
    return true;
}

static _Noreturn void refuse_numberless(Runtime *rt, Value subject) {
    raise_error(rt,
                "`guess` needs a position with a pile or a token to vary, and %s has none\n"
                "Give it a sequence instead, as in guess(cram(2, n) for n in 1..20).",
                print_brief(rt, subject));
}

Value report_guess_of_box(Runtime *rt, Value corner) {
    BoxStudy study = {corner, .far.is_corner = true, .has_values = true};
    add_position(rt, &study.far, corner);
    if (study.far.numbers.count == 0) refuse_numberless(rt, corner);
    box_visit(rt, corner, study_position, &study);
    const BoxShare *inner = &study.shares[0], *outer = &study.shares[1];
    const char *parameters = name_columns(rt, &study.far);
    BoxData box = {inner->values.count + outer->values.count,
                   study.far.numbers.count,
                   joined(rt, inner->columns.numbers, outer->columns.numbers),
                   study.far.names.items,
                   study.far.parts.items,
                   study.has_values ? joined(rt, inner->values, outer->values) : NULL,
                   joined(rt, inner->is_lost, outer->is_lost),
                   inner->values.count};
    NamedSequence sequence = {SENTENCE(rt, "guess.box", "the positions up to {corner}", {"corner", corner}),
                              .variable = "n"};
    if (as_sequence(rt, &box, &sequence.terms)) return report_guess_of_sequence(rt, &sequence);
    Law law = law_of_box(rt, &box);
    Document doc = document_new(rt);
    if (law.kind == LAW_NONE) {
        document_open(&doc, SECTION_DETAIL,
                      SENTENCE(rt, "guess.none_in_box", "{subject}: no law found", {"subject", sequence.title}));
        return report_no_law(&doc, law, box.count);
    }
    Value formula = open_law(&doc, sequence.title, law, parameters);
    SAY(&doc, "guess.tested_on_box",
        "Not proved: it was fitted to {fitted} of them, then held for the other {tested}, and may fail beyond.",
        {"fitted", phrase_count(law.fitted)}, {"tested", phrase_count(box.count - law.fitted)});
    return finish_law(&doc, law, formula, box.count);
}

/* The same shape, with numbers that end at `last`. Those of a list rise, since its tokens may be solid. */
static Value enlarged(Runtime *rt, Value value, int64_t last, bool rises) {
    if (value.kind == VALUE_INTEGER) return value_integer(last);
    size_t count = (size_t)sequence_count(value);
    Value *items = sequence_copy_items(rt, value);
    for (size_t i = 0; i < count; i++) items[i] = enlarged(rt, items[i], last + (rises ? (int64_t)i : 0), false);
    return value_of_items(value_kind(value), items, count);
}

Value guess_corner(Runtime *rt, const Game *game, bool misere) {
    const Layout *layout = game->layout;
    bool has_numbers = false;
    for (uint32_t i = 0; i < layout->field_count; i++)
        has_numbers |= layout->fields[i].kind == FIELD_PILE || layout->fields[i].kind == FIELD_TOKEN;
    if (!has_numbers) refuse_numberless(rt, value_game(game));
    const Value *typical = game_has_start(game) || layout->board_field >= 0 ? NULL : typical_fields(rt, game);
    if (!typical) {
        Value start = expect_position(rt, "`guess`", value_game(game));
        return position_of(start.parts, start.count, misere);
    }
    Value *fields = arena_copy(&rt->scratch, typical, layout->field_count * sizeof *fields);
    Value corner = position_of_part(rt, (Part){game, fields}, misere);
    BoxColumns columns = {0};
    add_position(rt, &columns, corner);
    int64_t last = columns.numbers.count > 1 ? (int64_t)ceil(pow(USUAL_BOX - 1, 1 / (double)columns.numbers.count)) - 1
                                             : USUAL_PILES - 1;
    for (uint32_t i = 0; i < layout->field_count; i++)
        if (layout->fields[i].kind == FIELD_PILE || layout->fields[i].kind == FIELD_TOKEN)
            fields[i] = enlarged(rt, fields[i], last + (layout->has_solid && !layout->fields[i].list ? i : 0),
                                 layout->fields[i].list && layout->fields[i].solid);
    return corner;
}
