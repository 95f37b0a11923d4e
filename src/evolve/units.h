/* The usual factors between two units, besides the powers of ten. Each stands for its inverse too. */
#ifndef LAV_EVOLVE_UNITS_H
#define LAV_EVOLVE_UNITS_H

/* Between miles, pounds, inches, feet, ounces and their metric kin; between units of time; and between sizes of files.
 * They are few and above 1, so that growth seldom meets one by chance. */
static const double lav_unit_factors[] = {1.609344, 2.20462262185, 2.54,  3.28083989501, 3.6,    12,        24,
                                          25.4,     28.349523125,  30.48, 39.3700787402, 60,     453.59237, 1024,
                                          1440,     3600,          60000, 86400,         1048576};

#endif
