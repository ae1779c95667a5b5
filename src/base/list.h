/* A circular, doubly linked list. A link is its owner's first member, so a cast finds the owner. */
#ifndef ORR_BASE_LIST_H
#define ORR_BASE_LIST_H

#include <stdbool.h>

typedef struct orr_link {
    struct orr_link *previous, *next;
} orr_link;

static inline void orr_list_init(orr_link *list) {
    list->previous = list->next = list;
}

static inline void orr_list_push_front(orr_link *list, orr_link *link) {
    *link = (orr_link){list, list->next};
    list->next->previous = link;
    list->next = link;
}

static inline void orr_list_remove(orr_link *link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
}

/* The body may remove and free `link`. */
// NOLINTBEGIN(bugprone-macro-parentheses): `link` is a name being declared
#define ORR_FOR_EACH(link, list)                                                                   \
    for (orr_link *link = (list)->next, *after_ = link->next; link != (list);                      \
         link = after_, after_ = link->next)
// NOLINTEND(bugprone-macro-parentheses)

#endif
