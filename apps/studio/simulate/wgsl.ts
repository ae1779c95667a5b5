/* Colours for a model's file: WGSL, with the declarations in its //! comments set apart. */
import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { tags } from "@lezer/highlight";

const KEYWORD =
  /^(alias|break|case|const|const_assert|continue|continuing|default|else|fn|for|if|let|loop|return|struct|switch|var|while)$/;
const TYPE = /^([A-Z]\w*[a-z]\w*|array|bool|function|ptr|[fiu]32|(vec[234]|mat[234]x[234])[fiu]?)$/;
const NUMBER = /^(0x[\da-f]+|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)[fiu]?/i;

interface Place {
  /** Block comments nest. */
  comments: number;
}

function word(stream: StringStream): string | null {
  const text = stream.current();
  if (KEYWORD.test(text)) return "keyword";
  if (TYPE.test(text)) return "typeName";
  if (text === "true" || text === "false") return "number";
  return stream.peek() === "(" ? "variableName.function" : null;
}

function token(stream: StringStream, place: Place): string | null {
  if (stream.match("/*")) place.comments++;
  else if (place.comments > 0 && stream.match("*/")) place.comments--;
  else if (place.comments > 0) stream.next();
  else if (stream.match(/^\/\/!.*/)) return "meta";
  else if (stream.match(/^\/\/.*/)) return "comment";
  else if (stream.match(NUMBER)) return "number";
  else if (stream.match(/^[A-Za-z_]\w*/)) return word(stream);
  else {
    stream.next();
    return null;
  }
  return "comment";
}

export const wgsl = [
  StreamLanguage.define<Place>({
    name: "wgsl",
    startState: () => ({ comments: 0 }),
    token,
    languageData: { commentTokens: { line: "//" } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.meta, class: "wgsl-declaration" },
      { tag: tags.comment, class: "wgsl-comment" },
      { tag: tags.keyword, class: "wgsl-keyword" },
      { tag: tags.typeName, class: "wgsl-type" },
      { tag: tags.number, class: "wgsl-number" },
      { tag: tags.function(tags.variableName), class: "wgsl-call" },
    ]),
  ),
];
