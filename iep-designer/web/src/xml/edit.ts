// Changes to XML, each the smallest that does its job, in the manner of what stands around it.
import { escapeUTF8 } from 'entities';
import { indentAt, type Span, type XmlElement } from './tree';

export interface Splice extends Span {
  insert: string;
}

/** Null removes an attribute. */
export type Attributes = Readonly<Record<string, string | null>>;

export const INDENT = '  ';

/** The splices may not overlap. Those at one place keep their order. */
export function applySplices(source: string, splices: readonly Splice[]): string {
  let result = '';
  let done = 0;
  for (const splice of splices.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
    result += source.slice(done, splice.from) + splice.insert;
    done = Math.max(done, splice.to);
  }
  return result + source.slice(done);
}

export function setAttributes(element: XmlElement, values: Attributes): Splice[] {
  return Object.entries(values).flatMap(([name, value]): Splice[] => {
    const old = element.attributes.find((given) => given.name === name);
    if (!old) {
      const at = placeFor(element, name);
      return value === null ? [] : [{ from: at, to: at, insert: writeAttributes({ [name]: value }) }];
    }
    if (value === null) {
      return [{ from: element.source.slice(0, old.from).trimEnd().length, to: old.to, insert: '' }];
    }
    return value === old.value ? [] : [{ ...old.valueSpan, insert: escapeUTF8(value) }];
  });
}

/** An element with no content, in the namespace of its parent. */
export function newElement(parent: XmlElement, name: string, attributes: Attributes): string {
  return `<${parent.tag.slice(0, -parent.name.length)}${name}${writeAttributes(attributes)}/>`;
}

/** Puts elements on lines of their own: after the last child, after a chosen one, or with null before all. */
export function insertChildren(
  parent: XmlElement,
  elements: string[],
  after: XmlElement | null | undefined = parent.children.at(-1),
): Splice {
  const { source } = parent;
  const outer = indentAt(source, parent.from);
  const sibling = after ?? parent.children[0];
  const indent = sibling && startsLine(sibling) ? indentAt(source, sibling.from) : outer + INDENT;
  const lines = elements.map((element) => `\n${indent}${element}`).join('');
  if (after) {
    // A comment at the end of a line belongs to what it follows.
    const at = after.to + (/^[ \t]*<!--.*?-->/.exec(source.slice(after.to))?.[0].length ?? 0);
    return { from: at, to: at, insert: lines };
  }
  if (!parent.content) return open(parent, `${lines}\n${outer}`);
  const onOneLine = !source.slice(parent.content.from, parent.content.to).includes('\n');
  return { from: parent.content.from, to: parent.content.from, insert: onOneLine ? `${lines}\n${outer}` : lines };
}

/** Takes its line too, if nothing else is on it. */
export function removeElement(element: XmlElement): Splice {
  const { source, from, to } = element;
  const rest = /^[ \t]*(?=\n)/.exec(source.slice(to));
  return rest && startsLine(element)
    ? { from: source.lastIndexOf('\n', from), to: to + rest[0].length, insert: '' }
    : { from, to, insert: '' };
}

export function swapElements(one: XmlElement, other: XmlElement): Splice[] {
  return [
    { from: one.from, to: one.to, insert: sourceOf(other) },
    { from: other.from, to: other.to, insert: sourceOf(one) },
  ];
}

/** Gives content to an element that closes itself. */
export function open(element: XmlElement, content: string): Splice {
  const from = element.source.slice(0, element.to - '/>'.length).trimEnd().length;
  return { from, to: element.to, insert: `>${content}</${element.tag}>` };
}

export function sourceOf(element: XmlElement): string {
  return element.source.slice(element.from, element.to);
}

function writeAttributes(attributes: Attributes): string {
  return Object.entries(attributes)
    .map(([name, value]) => (value === null ? '' : ` ${name}="${escapeUTF8(value)}"`))
    .join('');
}

/** Where it reads best: an input straight after the name, and a position last. */
function placeFor(element: XmlElement, name: string): number {
  const staysBefore = (other: string) => {
    if (name === 'x' || name === 'y') return true;
    if (name === 'input') return other === 'name';
    return other !== 'x' && other !== 'y';
  };
  return element.attributes.findLast((other) => staysBefore(other.name))?.to ?? element.from + 1 + element.tag.length;
}

function startsLine({ source, from }: XmlElement): boolean {
  return source[from - indentAt(source, from).length - 1] === '\n';
}
