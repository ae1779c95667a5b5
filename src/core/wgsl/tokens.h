/* WGSL text as an array of tokens, with its brackets paired.
 *
 * Every punctuation mark is a token of its own, so the `>>` that closes two templates needs no
 * special care; orr_wgsl_take matches longer operators. */
#ifndef ORR_CORE_WGSL_TOKENS_H
#define ORR_CORE_WGSL_TOKENS_H

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The kind of a punctuation mark is its own character. Keywords are names. */
enum { ORR_WGSL_END = '\0', ORR_WGSL_NAME = 'a', ORR_WGSL_NUMBER = '0' };

typedef struct orr_wgsl_token {
    const char *text;
    uint32_t size, line;
    uint32_t span; /* tokens from an opening bracket to its partner; 0 for other tokens */
    char kind;
} orr_wgsl_token;

/* On success the caller frees `*tokens`, which holds `*count` tokens and then ORR_WGSL_END. */
orr_status orr_wgsl_tokenize(const char *source, orr_wgsl_token **tokens, size_t *count,
                             orr_error *error);

static inline const char *orr_wgsl_skip_byte_order_mark(const char *source) {
    return strncmp(source, "\xef\xbb\xbf", 3) == 0 ? source + 3 : source;
}

static inline bool orr_wgsl_is(const orr_wgsl_token *token, const char *word) {
    return token->text[0] == word[0] && token->size == strlen(word) &&
           memcmp(token->text, word, token->size) == 0;
}

static inline bool orr_wgsl_starts_with(const orr_wgsl_token *token, const char *prefix) {
    return strncmp(token->text, prefix, strlen(prefix)) == 0;
}

static inline bool orr_wgsl_same(const orr_wgsl_token *a, const orr_wgsl_token *b) {
    return a->size == b->size && memcmp(a->text, b->text, a->size) == 0;
}

/* The next token, past everything that this one encloses. */
static inline const orr_wgsl_token *orr_wgsl_after(const orr_wgsl_token *token) {
    return token + token->span + 1;
}

/* The first token at this depth that is one of `marks`, or else a closing bracket or the end. */
const orr_wgsl_token *orr_wgsl_find(const orr_wgsl_token *from, const char *marks);

/* Both step over the punctuation `marks` if it is next. If not, the second fails. */
bool orr_wgsl_take(const orr_wgsl_token **at, const char *marks);
orr_status orr_wgsl_expect(const orr_wgsl_token **at, const char *marks, orr_error *error);

/* ORR_FAIL, with the token's line before the message. */
#define ORR_WGSL_FAIL(error, token, status, ...)                                                   \
    (orr_error_set(error, status, __VA_ARGS__),                                                    \
     orr_error_prepend(error, "line %u: ", (token)->line), status)

#define ORR_WGSL_EXPECTED(error, token, wanted)                                                    \
    ((token)->kind == ORR_WGSL_END                                                                 \
         ? ORR_WGSL_FAIL(error, token, ORR_INVALID, "expected %s, but the source ends", wanted)    \
         : ORR_WGSL_FAIL(error, token, ORR_INVALID, "expected %s, found `%.*s`", wanted,           \
                         ORR_WGSL_TEXT(token)))

/* The arguments for "%.*s". */
#define ORR_WGSL_TEXT(token) (int)(token)->size, (token)->text

#endif
