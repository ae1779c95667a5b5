/* A rule as WGSL: the function `fate`, in the form that its step kernel calls. */
#ifndef ORR_AUTOMATA_FATE_H
#define ORR_AUTOMATA_FATE_H

#include "base/text.h"

#include <orrery/rule.h>

void orr_fate_write(const orr_rule *rule, orr_text *wgsl);

#endif
