/* The values that a player may ask to see: of a position, of its parts, and of each token in each place. Whatever is
 * out of reach is left out (report/reach.h). */
#ifndef GRUNDY_REPORT_APPRAISAL_H
#define GRUNDY_REPORT_APPRAISAL_H

#include "report/document.h"
#include "report/reach.h"
#include "solve/solver.h"

typedef struct Appraiser {
    Runtime *rt;
    /* An outcome is often within reach where the value is not. */
    Reach values, outcomes;
} Appraiser;

/* A text: the Grundy value or the form. It is VALUE_NONE in misère play, and where the value is not to be had. */
Value appraise_value(Appraiser *appraiser, Value position);
/* That, or else the outcome, or else VALUE_NONE. */
Value appraise(Appraiser *appraiser, Value position);
/* False if it is out of reach. */
bool appraise_outcome(Appraiser *appraiser, Value position, Player mover, Outcome *outcome);

/* Adds a grid to the document for each token of the position's part, and a record of it to `grids`. With no board or
 * graph, the places reach as far as the tokens of that game do, here or in `start`. */
void appraise_tokens(Appraiser *appraiser, Value position, uint32_t part, Value start, Document *doc, ValueList *grids);

#endif
