/* The built-ins that make canonical forms, and ask about them. */
#include "builtins/builtins.h"

#include "report/reports.h"
#include "solve/partizan.h"
#include "theory/partizan/notation.h"
#include "theory/partizan/operations.h"
#include "theory/partizan/temperature.h"
#include "value/collection.h"
#include "value/print.h"
#include "vm/machine.h"
#include "vm/partizan.h"

static Forms *forms_of(const Call *call) { return call->rt->store->forms; }
static Value value_of(const Call *call, FormId g) { return form_to_value(forms_of(call), g); }
static Value number_value(const Call *call, Dyadic x) { return value_of(call, form_number(forms_of(call), x)); }

static Value checked_game(const Call *call, Value game) {
    Runtime *rt = call->rt;
    if (game.kind == VALUE_TEXT)
        raise_error(rt, "%s needs a game, but got %s\nMake a form of the text first: form(%s).", call->builtin->who,
                    print_with_kind(rt, game), print_brief(rt, game));
    if (game.kind == VALUE_SET)
        raise_error(rt, "%s needs a game, but got %s\nBraces make a set. A form goes in quotes, like form(\"{0|1}\").",
                    call->builtin->who, print_with_kind(rt, game));
    return is_form(game) ? game : expect_game(rt, call->builtin->who, game);
}

static FormId call_form(const Call *call, Value game) {
    Runtime *rt = call->rt;
    game = checked_game(call, game);
    if (is_form(game)) return form_from_value(forms_of(call), game);
    if (rt->machine->rule_depth > 0)
        raise_error(rt, "a rule cannot ask for the form of %s\nIn a rule, give %s only integers and forms.",
                    print_brief(rt, game), call->builtin->who);
    if (game.misere)
        raise_error(rt, "%s has no form, because forms are for normal play\nAsk who wins with outcome(...) instead.",
                    print_brief(rt, game));
    FormId form;
    if (!solver_form(rt, game, &form))
        raise_error(rt,
                    "%s has no form, because its play can cycle or end by `win when`, `lose when` or `draw when`\nAsk "
                    "who wins with outcome(...) instead.",
                    print_brief(rt, game));
    return form;
}

static FormId argument_form(const Call *call, uint32_t i) { return call_form(call, call->args[i]); }

static Value left(const Call *call) {
    (void)call;
    return value_string(player_name(PLAYER_LEFT));
}

static Value right(const Call *call) {
    (void)call;
    return value_string(player_name(PLAYER_RIGHT));
}

static FormList listed_forms(const Call *call, Value games) {
    if (!is_sequence(games))
        raise_error(call->rt,
                    "`form` needs a list of options for each player, but got %s\nWrite it like form([0, 1], [2]), with "
                    "[] for no options.",
                    print_with_kind(call->rt, games));
    collection_check_size(call->rt, (uint64_t)sequence_count(games));
    size_t count = (size_t)sequence_count(games);
    FormId *items = ARENA_ARRAY(&call->rt->scratch, FormId, count);
    for (size_t i = 0; i < count; i++) {
        budget_spend(call->rt, 1);
        items[i] = call_form(call, sequence_item(games, (int64_t)i));
    }
    return (FormList){items, count};
}

static Value form(const Call *call) {
    Value given = call->args[0];
    if (call->count == 2) {
        FormList lefts = listed_forms(call, given);
        return value_of(call, form_of_options(forms_of(call), lefts, listed_forms(call, call->args[1])));
    }
    if (given.kind != VALUE_TEXT)
        raise_error(call->rt,
                    "`form` needs a text or two lists, but got %s\nWrite it like form(\"{0|1/2}\") or form([0], [1]). "
                    "The form of a position is canonical(p).",
                    print_with_kind(call->rt, given));
    return value_of(call, form_read(forms_of(call), value_to_string(call->rt, given)));
}

static Value winner(const Call *call) {
    Value position = expect_game(call->rt, call->builtin->who, checked_game(call, call->args[0]));
    Player first = call_player(call, 1);
    Outcome outcome = solver_outcome_for(call->rt, position, first);
    return value_string(outcome == OUTCOME_DRAW ? "draw"
                                                : player_name(outcome == OUTCOME_N ? first : player_other(first)));
}

static Value canonical(const Call *call) { return value_of(call, argument_form(call, 0)); }

static Value relation(const Call *call) {
    static const char *const signs[] = {
        [FORM_CONFUSED] = "||", [FORM_LESS] = "<", [FORM_GREATER] = ">", [FORM_EQUAL] = "="};
    FormId g = argument_form(call, 0);
    return value_string(signs[form_relation(forms_of(call), g, argument_form(call, 1))]);
}

static Value stops(const Call *call) {
    FormStops both = form_stops(forms_of(call), argument_form(call, 0));
    Value left_stop = number_value(call, both.of[PLAYER_LEFT]);
    return value_pair(call->rt, left_stop, number_value(call, both.of[PLAYER_RIGHT]));
}

static Value temperature(const Call *call) {
    return number_value(call, form_thermograph(forms_of(call), argument_form(call, 0))->temperature);
}

static Value mean(const Call *call) {
    return number_value(call, form_thermograph(forms_of(call), argument_form(call, 0))->mean);
}

static Value thermograph(const Call *call) {
    return report_thermograph(call->rt, checked_game(call, call->args[0]), canonical(call));
}

static Value cool(const Call *call) {
    Forms *forms = forms_of(call);
    FormId g = argument_form(call, 0), by = argument_form(call, 1);
    Dyadic tax = form_stop(forms, by, PLAYER_LEFT);
    if (!form_is_number(forms, by) || !dyadic_less(dyadic_integer(-1), tax))
        raise_error(call->rt,
                    "`cool` needs a number greater than -1 to cool by, but got %s\nWrite it like cool(g, 1) or cool(g, "
                    "form(\"1/2\")).",
                    print_with_kind(call->rt, call->args[1]));
    return value_of(call, form_cool(forms, g, tax));
}

static Value heat(const Call *call) {
    FormId g = argument_form(call, 0);
    return value_of(call, form_heat(forms_of(call), g, argument_form(call, 1)));
}

static Value ordinal_sum(const Call *call) {
    FormId base = argument_form(call, 0);
    return value_of(call, form_ordinal_sum(forms_of(call), base, argument_form(call, 1)));
}

static Value reduced(const Call *call) { return value_of(call, form_reduced(forms_of(call), argument_form(call, 0))); }

static Value atomic_weight(const Call *call) {
    FormId g = argument_form(call, 0), weight;
    if (form_atomic_weight(forms_of(call), g, &weight)) return value_of(call, weight);
    const char *shown = print_brief(call->rt, call->args[0]);
    if (!form_is_infinitesimal(forms_of(call), g))
        raise_error(call->rt,
                    "%s has no atomic weight, because it is not infinitesimal\nTest first with is_all_small(...), or "
                    "ask for its mean(...).",
                    shown);
    raise_error(call->rt,
                "the atomic weight calculus gives no weight to %s, which is not all-small\nTest first with "
                "is_all_small(...).",
                shown);
}

static Value birthday(const Call *call) { return value_integer(form_birthday(forms_of(call), argument_form(call, 0))); }
static Value is_number(const Call *call) { return value_truth(form_is_number(forms_of(call), argument_form(call, 0))); }

static Value is_infinitesimal(const Call *call) {
    return value_truth(form_is_infinitesimal(forms_of(call), argument_form(call, 0)));
}

static Value is_all_small(const Call *call) {
    return value_truth(form_is_all_small(forms_of(call), argument_form(call, 0)));
}

static const Builtin builtins[] = {
    BUILTIN(
        "form", 1, 2, 0, form, "form(\"{2|-1/2}\"), form(lefts, rights)",
        "A partizan game in canonical form, from its notation or from lists of each player's options. The notation "
        "has numbers like 3/8, stars like *2, ups and downs like ^ and vv*, switches like +-1, Tiny(2), and options "
        "in braces. Forms can be added, subtracted and compared.\nExample: form(\"{2|0}\") - 1"),
    BUILTIN("Left", 0, 0, BUILTIN_CONSTANT, left, "Left",
            "The player who likes positive games. It is the text \"Left\".\nExample: options(form(\"{2|0}\"), Left)"),
    BUILTIN("Right", 0, 0, BUILTIN_CONSTANT, right, "Right",
            "The player who likes negative games. It is the text \"Right\".\nExample: winner(form(\"^*\"), Right)"),
    BUILTIN_WITH_ID(BUILTIN_MOVER, "mover", 0, 0, BUILTIN_CONSTANT, NULL, "mover",
                    "Inside a move, the player who makes it: Left or Right. A move named Left or Right, as in `move "
                    "Left: take 1`, is that player's alone. Either makes a game partizan."),
    BUILTIN("canonical", 1, 1, BUILTIN_QUERY, canonical, "canonical(p)",
            "The canonical form: the simplest game that can replace the position in any sum.\nExample: "
            "canonical(nim(1, 2))"),
    BUILTIN("winner", 2, 2, BUILTIN_QUERY, winner, "winner(p, Left), winner(p, Right)",
            "Who wins when that player starts: Left, Right or \"draw\".\nExample: winner(form(\"+-1\"), Left)"),
    BUILTIN("relation", 2, 2, BUILTIN_QUERY, relation, "relation(p, q)",
            "How two games compare: \"<\", \">\", \"=\", or \"||\" if they are confused.\nExample: "
            "relation(form(\"^\"), form(\"*\"))"),
    BUILTIN("stops", 1, 1, BUILTIN_QUERY, stops, "stops(p)",
            "The Left and the Right stop: the number that best play reaches when Left starts, and when Right "
            "does.\nExample: stops(form(\"{3||2|1}\"))"),
    BUILTIN("temperature", 1, 1, BUILTIN_QUERY, temperature, "temperature(p)",
            "How urgent a move is: the tax on each move at which the players stop wanting to make one. It is negative "
            "for a number.\nExample: temperature(form(\"{2|-1/2}\"))"),
    BUILTIN("mean", 1, 1, BUILTIN_QUERY, mean, "mean(p)",
            "The mean value: what each copy is worth in a sum of many.\nExample: mean(form(\"{2|-1/2}\"))"),
    BUILTIN("thermograph", 1, 1, BUILTIN_QUERY, thermograph, "thermograph p",
            "Draws the Left and Right stops of the game as it is cooled. It has .temperature, .mean, .stops, "
            ".left_wall and .right_wall, and can be saved as a picture.\nExample: thermograph form(\"{4||1|-2}\")"),
    BUILTIN("cool", 2, 2, BUILTIN_QUERY, cool, "cool(p, t)",
            "The game with a tax of t on each move. Above its temperature, that is its mean.\nExample: "
            "cool(form(\"{4|0}\"), 1)"),
    BUILTIN("heat", 2, 2, BUILTIN_QUERY, heat, "heat(p, t)",
            "The game with a reward of t for each move, until it is a number.\nExample: heat(form(\"*\"), 2)"),
    BUILTIN(
        "ordinal_sum", 2, 2, BUILTIN_QUERY, ordinal_sum, "ordinal_sum(p, q)",
        "The game p:q, in which a move in p also removes q. It is the canonical form of p that is played.\nExample: "
        "ordinal_sum(1, -1)"),
    BUILTIN("reduced", 1, 1, BUILTIN_QUERY, reduced, "reduced(p)",
            "The reduced canonical form: the simplest game that differs from it by an infinitesimal.\nExample: "
            "reduced(form(\"{2*|1^}\"))"),
    BUILTIN("atomic_weight", 1, 1, BUILTIN_QUERY, atomic_weight, "atomic_weight(p)",
            "About how many ups an infinitesimal game is worth. Every all-small game has one.\nExample: "
            "atomic_weight(form(\"{0|^}\"))"),
    BUILTIN("birthday", 1, 1, BUILTIN_QUERY, birthday, "birthday(p)",
            "The height of the canonical form's game tree.\nExample: birthday(form(\"3/4\"))"),
    BUILTIN("is_number", 1, 1, BUILTIN_QUERY, is_number, "is_number(p)", "Whether the game equals a number."),
    BUILTIN("is_infinitesimal", 1, 1, BUILTIN_QUERY, is_infinitesimal, "is_infinitesimal(p)",
            "Whether the game lies between every negative number and every positive one, as 0 does."),
    BUILTIN("is_all_small", 1, 1, BUILTIN_QUERY, is_all_small, "is_all_small(p)",
            "Whether, in every position of the canonical form, both players can move or neither can."),
};

const BuiltinGroup partizan_builtins = {TRANSLATABLE("partizan"), builtins, COUNT_OF(builtins)};
