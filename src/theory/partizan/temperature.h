/* Thermographs, and the cooling and heating that they describe.
 *
 * Cooling by t taxes each move by t. A thermograph's Left and Right walls are the stops of the cooled game, as t rises
 * from 0. They meet at the game's temperature, and go on up as a mast at its mean. For {2|-1/2} the walls start at 2
 * and -1/2, lean inward, and meet at the height 5/4 over the mean 3/4. */
#ifndef GRUNDY_THEORY_PARTIZAN_TEMPERATURE_H
#define GRUNDY_THEORY_PARTIZAN_TEMPERATURE_H

#include "theory/partizan/forms.h"

typedef struct WallCorner {
    Dyadic tax, stop;
} WallCorner;

/* The first corner is at tax 0 and the last at the foot of the mast; they are one if the game is not hot. Between two
 * corners the wall is upright, or leans by one unit for each unit of tax. */
typedef struct ThermographWall {
    const WallCorner *corners;
    size_t count;
} ThermographWall;

typedef struct Thermograph {
    /* The temperature of an integer is -1, and that of m/2^k in lowest terms is -1/2^k. */
    Dyadic temperature, mean;
    ThermographWall walls[2];
} Thermograph;

/* It lasts as long as the form's id. */
const Thermograph *form_thermograph(Forms *forms, FormId g);

/* The tax is greater than -1. */
FormId form_cool(Forms *forms, FormId g, Dyadic tax);
FormId form_heat(Forms *forms, FormId g, FormId by);

#endif
