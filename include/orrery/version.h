/* version.h: the library's version. File formats, hashes and random streams have their own. */
#ifndef ORRERY_VERSION_H
#define ORRERY_VERSION_H

#define ORR_VERSION "0.1.0"

#endif
