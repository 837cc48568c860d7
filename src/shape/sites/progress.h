/* The proof that play ends, without which a search that prunes would be wrong. */
#ifndef GRUNDY_SHAPE_SITES_PROGRESS_H
#define GRUNDY_SHAPE_SITES_PROGRESS_H

#include "shape/sites/actions.h"

/* Raises if it finds no proof. */
void progress_prove(Runtime *rt, const Sites *sites, Actions actions);

#endif
