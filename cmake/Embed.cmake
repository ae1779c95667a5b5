# Writes the text file INPUT to OUTPUT as the C string NAME.
# Bytes, because MSVC limits the length of a string literal.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
file(WRITE ${OUTPUT} "const char ${NAME}[] = {${bytes}0};\n")
