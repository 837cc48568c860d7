/* Finds the piles and tokens that no rule ties together, so that a part can be solved as a sum of components. */
#ifndef GRUNDY_ANALYSIS_INDEPENDENCE_H
#define GRUNDY_ANALYSIS_INDEPENDENCE_H

#include "analysis/facts.h"

typedef struct Component {
    const Game *game;
    /* A list whose every item is a component by itself, or -1. */
    int32_t list;
} Component;

typedef struct Independence {
    /* None if the game must be solved whole. */
    const Component *components;
    uint32_t count;
} Independence;

const Independence *independence_find(Runtime *rt, const Game *game);

static inline const Independence *independence_of(Runtime *rt, const Game *game) {
    const Independence *known = facts_of(rt, game)->independence;
    return known ? known : independence_find(rt, game);
}

typedef struct Parts {
    const Part *items;
    size_t count;
} Parts;

/* The same sum, with each part that has components replaced by them. */
Parts independent_parts(Runtime *rt, const Part *parts, size_t count);
/* The part, with the component of this index replaced by what a move has made of it. */
Part part_with_component(Runtime *rt, Part part, size_t index, Part component);
/* The component of the game in which the token of this field moves alone, or NULL. */
const Game *component_of_token(Runtime *rt, const Game *game, uint32_t token);

#endif
