#include "ops/calc/tokens.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

static bool in_word(char c) {
    return orr_is_digit(c) || c == '_' || (orr_lower(c) >= 'a' && orr_lower(c) <= 'z');
}

static bool is_hexadecimal(const char *text) {
    return text[0] == '0' && orr_lower(text[1]) == 'x';
}

static bool continues_number(const char *text, size_t at) {
    if (text[at] == '+' || text[at] == '-')
        return orr_lower(text[at - 1]) == 'e' && !is_hexadecimal(text);
    return in_word(text[at]) || text[at] == '.';
}

static bool continues_mark(const char *text, size_t at) {
    if ((text[at] & 0xc0) == 0x80) /* the rest of a UTF-8 character, so messages show it whole */
        return true;
    return at == 1 && ((text[1] == text[0] && strchr("*/<>&|", text[0])) ||
                       (text[1] == '=' && strchr("<>=!", text[0])));
}

static bool read_number(orr_calc_token *token) {
    uint64_t whole;
    if (is_hexadecimal(token->text) || !strpbrk(token->text, ".eEjJ")) {
        if (!orr_parse_unsigned(token->text, &whole))
            return false;
        token->kind = ORR_KIND_I32;
        token->value = (double)whole;
        return true;
    }
    char digits[sizeof token->text];
    size_t size = strlen(token->text);
    token->kind = orr_lower(token->text[size - 1]) == 'j' ? ORR_KIND_C64 : ORR_KIND_F32;
    memcpy(digits, token->text, sizeof digits);
    digits[size - (token->kind == ORR_KIND_C64)] = '\0';
    return orr_parse_real(digits, &token->value);
}

orr_status orr_calc_next_token(const char *text, orr_calc_token *token, orr_error *error) {
    uint32_t start = token->end + (uint32_t)strspn(text + token->end, " \t\r\n"), size = 1;
    *token = (orr_calc_token){.start = start, .end = start};
    text += start;
    if (*text == '\0')
        return ORR_OK;
    if (orr_is_digit(text[*text == '.'])) {
        token->is = ORR_CALC_NUMBER;
        while (continues_number(text, size))
            size++;
    } else if (in_word(*text)) {
        token->is = ORR_CALC_NAME;
        while (in_word(text[size]))
            size++;
    } else {
        token->is = ORR_CALC_MARK;
        while (continues_mark(text, size))
            size++;
    }
    token->end += size;
    if (size >= sizeof token->text)
        return ORR_FAIL(error, ORR_LIMIT, "a name or number is past the limit of %zu characters",
                        sizeof token->text - 1);
    memcpy(token->text, text, size);
    if (token->is == ORR_CALC_NUMBER && !read_number(token))
        return ORR_FAIL(error, ORR_INVALID,
                        "`%s` is no number; write them as 12, 0x1f, 1.5, 1e-3 or 2j", token->text);
    return ORR_OK;
}
