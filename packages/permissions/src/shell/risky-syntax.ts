import type { ParameterExpansionPart, SyntaxNode } from "unbash";
import type { Scope } from "./words.ts";

/** Bash evaluates text as arithmetic in many places, and runs the commands in any array subscript that it finds. */
function isNumber(text: string, { variables }: Scope): boolean {
  return /^\s*-?\d+$|^\$[?#]$/.test(variables.get(text.replace(/^"?\$?|"$/g, "")) ?? text);
}

function isPlain({ prefix, index, operation }: ParameterExpansionPart, scope: Scope): boolean {
  if (prefix === "!" || (index && !/^(\d+|[@*])$/.test(index.text))) return false;
  if (operation?.type === "Slice") {
    return [operation.offset, operation.length].every((word) => !word || isNumber(word.text, scope));
  }
  return !operation || !(operation.type === "Unknown" || ["@", "=", ":="].includes(operation.operator));
}

/** Syntax whose effects cannot be read from the commands in it. */
export function riskOf(node: SyntaxNode, scope: Scope): string | undefined {
  switch (node.type) {
    case "Function":
    case "Coproc":
    case "Select":
      return "a function, coprocess or menu";
    case "ExtendedGlob":
      return `the pattern ${node.text}`;
    case "Redirect": {
      // Output that is tied to a file opened for reading lets `> /dev/stdout` overwrite that file.
      const opens = node.operator === "<" && node.descriptor !== undefined;
      const copies = node.operator.endsWith("&") && !/^[12-]$/.test(node.target?.value ?? "");
      return opens || copies ? "a redirection of numbered descriptors" : undefined;
    }
    case "FileDescriptorVariable":
      return `the descriptor {${node.name}}`;
    case "ParameterExpansion":
      return isPlain(node, scope) ? undefined : `the expansion ${node.text}`;
    case "ArithmeticWord":
      return isNumber(node.value, scope) ? undefined : `arithmetic on ${node.value}`;
    case "ArithmeticCommandExpansion":
      return `arithmetic on ${node.text}`;
    case "TestUnary":
      return node.operator === "-v" ? "the test -v" : undefined;
    case "TestBinary": {
      const numeric = /^-(eq|ne|lt|le|gt|ge)$/.test(node.operator);
      const plain = !numeric || [node.left, node.right].every(({ text }) => isNumber(text, scope));
      return plain ? undefined : `arithmetic on ${node.left.text}`;
    }
    default:
      return undefined;
  }
}
