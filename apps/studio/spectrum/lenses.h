/* A frame goes from its source into one lens, and from there, through the expression if there is
 * one, into the lens that is shown. calls.ts lists the exports. */
#ifndef SPECTRUM_LENSES_H
#define SPECTRUM_LENSES_H

#include "shared/bridge.h"

#include <orrery/lens.h>

orr_lens *source_lens(void);
orr_lens *shown_lens(void);

#endif
