/* An automaton's whole state as a .npz file. docs/files.md describes the members. */
#ifndef ORR_SIM_CHECKPOINT_H
#define ORR_SIM_CHECKPOINT_H

#include <orrery/automaton.h>

enum { ORR_CHECKPOINT_VERSION = 1 };

typedef struct orr_checkpoint {
    orr_automaton_desc world;
    uint64_t step;
    int64_t corner[3];
    orr_grid cells; /* all planes */
} orr_checkpoint;

bool orr_checkpoint_recognise(orr_span file);
/* The caller frees the cells. */
orr_status orr_checkpoint_read(orr_span file, const orr_codecs *codecs, uint64_t max_bytes,
                               orr_checkpoint *checkpoint, orr_error *error);
orr_status orr_checkpoint_write(const orr_checkpoint *checkpoint, const orr_codecs *codecs,
                                orr_sink sink, orr_error *error);

#endif
