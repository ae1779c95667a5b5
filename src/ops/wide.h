#ifndef ORR_OPS_WIDE_H
#define ORR_OPS_WIDE_H

/* WGSL: the binding `totals`, an array of ORR_U64, and `add_to_total`. */
extern const char orr_wgsl_wide[];

#endif
